/** The HTML report of a comparison. */
@NullMarked
package shaderstat.reports.html;

import org.jspecify.annotations.NullMarked;
