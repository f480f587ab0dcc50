/** The second step: where each value is made and kept, what merges into one instruction, and the order. */
@NullMarked
package shaderstat.passes.measure.analysis;

import org.jspecify.annotations.NullMarked;
