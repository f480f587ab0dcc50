/** Estimates what a back end would make of a finished shader: its instructions, registers, occupancy and latency. */
@NullMarked
package shaderstat.passes.measure;

import org.jspecify.annotations.NullMarked;
