/** Measures each commit of a range against the one before, and searches for the first that fails a gate. */
@NullMarked
package shaderstat.harness.series;

import org.jspecify.annotations.NullMarked;
