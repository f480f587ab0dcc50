/** Turns folders, archives and sources into jobs. */
@NullMarked
package shaderstat.corpus;

import org.jspecify.annotations.NullMarked;
