package shaderstat.reports;

import shaderstat.reports.diff.Row;

/**
 * A shader that a report shows in full.
 *
 * @param pair its number in the comparison's diff
 */
public record Example(Kind kind, int pair, Row shader) {
    public enum Kind {
        WORST,
        BEST,
        SMALLEST
    }
}
