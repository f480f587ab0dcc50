/** Finds which of the differences between two revisions moved the statistics. */
@NullMarked
package shaderstat.harness.bisect;

import org.jspecify.annotations.NullMarked;
