/** Liveness, register allocation with its copies and spills, and the waves that then fit. */
@NullMarked
package shaderstat.passes.measure.registers;

import org.jspecify.annotations.NullMarked;
