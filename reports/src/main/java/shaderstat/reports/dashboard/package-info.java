/** A static site of a database's history: trends, regressions, and a report for each run. */
@NullMarked
package shaderstat.reports.dashboard;

import org.jspecify.annotations.NullMarked;
