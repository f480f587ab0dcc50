/** Compiles a corpus under many values of some options, and shows the trade-off. */
@NullMarked
package shaderstat.harness.sweep;

import org.jspecify.annotations.NullMarked;
