/** What a series of runs shows: trends, the regressions that are still open, failures, and each shader's history. */
@NullMarked
package shaderstat.reports.trend;

import org.jspecify.annotations.NullMarked;
