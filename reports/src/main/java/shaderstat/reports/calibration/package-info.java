/** How closely a GPU model's estimates follow a real driver's statistics. */
@NullMarked
package shaderstat.reports.calibration;

import org.jspecify.annotations.NullMarked;
