/** Folding constant offsets into the bases of memory accesses, and the range analysis that allows it. */
@NullMarked
package shaderstat.passes.offsets;

import org.jspecify.annotations.NullMarked;
