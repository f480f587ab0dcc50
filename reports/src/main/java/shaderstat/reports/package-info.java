/** Differences between runs, gates and renderers. */
@NullMarked
package shaderstat.reports;

import org.jspecify.annotations.NullMarked;
