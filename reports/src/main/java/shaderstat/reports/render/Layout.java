package shaderstat.reports.render;

import java.util.List;
import java.util.Map;
import shaderstat.reports.diff.Extremes;

/**
 * What the reader asked a format to show. Each format takes what applies to it.
 *
 * @param lists for each list of the text format that is wanted, its statistics; none means all that apply
 * @param extremes likewise for the lists of the first run's worst and best shaders
 * @param summaryOnly leave out shader-db's line for each shader
 * @param changesOnly leave out what did not change
 * @param per what a row of CSV is
 */
public record Layout(
        boolean colour,
        Map<Listing, List<String>> lists,
        Map<Extremes.End, List<String>> extremes,
        boolean hideTable,
        boolean summaryOnly,
        boolean changesOnly,
        Per per) {
    public static final Layout DEFAULT = new Layout(false, Map.of(), Map.of(), false, false, false, Per.SHADER);

    public enum Listing {
        RELATIVE_CHANGES,
        ABSOLUTE_CHANGES,
        SMALL_RELATIVE_CHANGES,
        AFFECTED_SHADERS,
        AFFECTED_APPS
    }

    public enum Per {
        SHADER,
        APP,
        TOTAL
    }
}
