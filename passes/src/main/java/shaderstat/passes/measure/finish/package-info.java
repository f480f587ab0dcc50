/** The last step: the branches that stay, the waits and hints that the hardware needs, and a wave's cycles. */
@NullMarked
package shaderstat.passes.measure.finish;

import org.jspecify.annotations.NullMarked;
