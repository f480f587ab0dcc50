/** The last step: the machine instructions of each entry, their waits and their cycles. */
@NullMarked
package shaderstat.passes.measure.select;

import org.jspecify.annotations.NullMarked;
