/** The diff engine: what changed between two runs. */
@NullMarked
package shaderstat.reports.diff;

import org.jspecify.annotations.NullMarked;
