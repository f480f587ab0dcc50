/** The totals under many values of some options, as a table, CSV or a plot. */
@NullMarked
package shaderstat.reports.sweep;

import org.jspecify.annotations.NullMarked;
