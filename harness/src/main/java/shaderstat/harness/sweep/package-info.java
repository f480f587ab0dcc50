/** Compiles a corpus under many values of some options. */
@NullMarked
package shaderstat.harness.sweep;

import org.jspecify.annotations.NullMarked;
