/** The third step: liveness, the registers that follow from it, and the waves that then fit. */
@NullMarked
package shaderstat.passes.measure.registers;

import org.jspecify.annotations.NullMarked;
