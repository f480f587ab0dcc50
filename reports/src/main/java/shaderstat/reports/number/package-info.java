/** Figures as reports print them, the same in every locale. */
@NullMarked
package shaderstat.reports.number;

import org.jspecify.annotations.NullMarked;
