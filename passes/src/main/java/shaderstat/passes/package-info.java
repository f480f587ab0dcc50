/** Analyses, passes, revisions and GPU models. */
@NullMarked
package shaderstat.passes;

import org.jspecify.annotations.NullMarked;
