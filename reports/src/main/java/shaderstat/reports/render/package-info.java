/** The report formats. Each prints a finished comparison. */
@NullMarked
package shaderstat.reports.render;

import org.jspecify.annotations.NullMarked;
