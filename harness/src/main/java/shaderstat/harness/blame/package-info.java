/** Finds which of the changed lines of a corpus moved the statistics. */
@NullMarked
package shaderstat.harness.blame;

import org.jspecify.annotations.NullMarked;
