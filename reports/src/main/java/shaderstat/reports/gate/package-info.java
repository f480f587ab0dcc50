/** Rules that fail a comparison, and the regressions that have been accepted. */
@NullMarked
package shaderstat.reports.gate;

import org.jspecify.annotations.NullMarked;
