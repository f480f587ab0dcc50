/** The third step: machine instructions for each entry, and the code that the driver wraps around a stage. */
@NullMarked
package shaderstat.passes.measure.select;

import org.jspecify.annotations.NullMarked;
