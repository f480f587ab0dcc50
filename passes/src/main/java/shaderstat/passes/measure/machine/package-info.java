/** The machine-level form: blocks of instructions on values that live in registers, and its text. */
@NullMarked
package shaderstat.passes.measure.machine;

import org.jspecify.annotations.NullMarked;
