/** Passes that work on values: promotion, simplification, dead code and address arithmetic. */
@NullMarked
package shaderstat.passes.scalar;

import org.jspecify.annotations.NullMarked;
