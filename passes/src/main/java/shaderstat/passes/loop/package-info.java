/** Lowering continues, and what can be known of a loop: induction variables, exits, trip counts, cost and size. */
@NullMarked
package shaderstat.passes.loop;

import org.jspecify.annotations.NullMarked;
