/** What each difference between two runs accounts for. */
@NullMarked
package shaderstat.reports.bisect;

import org.jspecify.annotations.NullMarked;
