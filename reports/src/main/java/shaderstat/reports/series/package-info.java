/** The table and the blocks of a series of commits. */
@NullMarked
package shaderstat.reports.series;

import org.jspecify.annotations.NullMarked;
