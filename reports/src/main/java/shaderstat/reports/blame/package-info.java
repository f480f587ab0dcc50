/** Ranks the changed lines of the sources by what they cost. */
@NullMarked
package shaderstat.reports.blame;

import org.jspecify.annotations.NullMarked;
