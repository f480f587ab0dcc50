/** Unrolling: the pass that visits loops, the policy that decides and the transformation. */
@NullMarked
package shaderstat.passes.unroll;

import org.jspecify.annotations.NullMarked;
