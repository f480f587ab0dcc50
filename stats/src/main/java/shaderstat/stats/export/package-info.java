/** Writes CSV that is safe to open in a spreadsheet. */
@NullMarked
package shaderstat.stats.export;

import org.jspecify.annotations.NullMarked;
