package shaderstat.reports.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.reports.Runs.compare;
import static shaderstat.reports.Runs.large;
import static shaderstat.reports.Runs.render;
import static shaderstat.reports.Runs.run;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.Extremes;
import shaderstat.reports.diff.Selection;
import shaderstat.reports.render.Layout.Listing;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;

/** The text format's lists of the largest changes, and of the worst and best shaders. */
class ShaderListsTest {
    private static final Run BEFORE = run(
            "Instrs MaxWaves",
            "a/large/fs 1000 8",
            "a/small/fs 10 16",
            "a/mid/fs 100 4",
            "b/less/cs 50 2",
            "c/same/vs 7 32");
    private static final Run AFTER = run(
            "Instrs MaxWaves",
            "a/large/fs 1100 4",
            "a/small/fs 12 16",
            "a/mid/fs 150 4",
            "b/less/cs 40 2",
            "c/same/vs 7 32");

    private static String text(Comparison comparison, Listing listing, String... statistics) {
        Map<Listing, List<String>> lists = Map.of(listing, List.of(statistics));
        return render(
                Format.TEXT, new Layout(false, lists, Map.of(), true, false, false, Layout.Per.SHADER), comparison);
    }

    /** The lines under a heading, with single spaces between their cells. */
    private static List<String> under(String heading, String text) {
        assertThat(text).contains(" " + heading);
        return text.lines()
                .dropWhile(line -> !line.startsWith(" " + heading))
                .skip(1)
                .takeWhile(line -> !line.isEmpty())
                .map(line -> line.strip().replaceAll(" +", " "))
                .toList();
    }

    @Test
    void absoluteChangesAreRankedByTheirDifference() {
        String text = text(compare(BEFORE, AFTER), Listing.ABSOLUTE_CHANGES, "Instrs");

        assertThat(under("ABSOLUTE REGRESSIONS - Instrs", text))
                .containsExactly(
                        "a/large/fs 1000 1100 +100 +10.00%",
                        "a/mid/fs 100 150 +50 +50.00%", "a/small/fs 10 12 +2 +20.00%");
        assertThat(under("ABSOLUTE IMPROVEMENTS - Instrs", text)).containsExactly("b/less/cs 50 40 -10 -20.00%");
        assertThat(text).doesNotContain("- MaxWaves");
    }

    @Test
    void relativeChangesAreRankedByTheirRatioInEachStatisticsOwnDirection() {
        String text = text(compare(BEFORE, AFTER), Listing.RELATIVE_CHANGES);

        assertThat(under("RELATIVE REGRESSIONS - Instrs", text))
                .map(line -> line.substring(0, line.indexOf(" ")))
                .containsExactly("a/mid/fs", "a/small/fs", "a/large/fs");
        assertThat(under("RELATIVE REGRESSIONS - MaxWaves", text)).containsExactly("a/large/fs 8 4 -4 -50.00%");
    }

    @Test
    void smallChangesPutShortShadersFirst() {
        String text = text(compare(BEFORE, AFTER), Listing.SMALL_RELATIVE_CHANGES, "Instrs");

        // 1/6 over 12 instructions, 1/3 over 150 and 1/11 over 1,100.
        assertThat(under("SMALL RELATIVE REGRESSIONS - Instrs", text))
                .map(line -> line.substring(0, line.indexOf(" ")))
                .containsExactly("a/small/fs", "a/mid/fs", "a/large/fs");
    }

    @Test
    void affectedShadersAreListedSmallestFirstAndAppsByName() {
        Comparison comparison = compare(BEFORE, AFTER);

        assertThat(under("AFFECTED SHADERS", text(comparison, Listing.AFFECTED_SHADERS)))
                .containsExactly("a/small/fs", "b/less/cs", "a/mid/fs", "a/large/fs");
        assertThat(under("AFFECTED APPLICATIONS", text(comparison, Listing.AFFECTED_APPS)))
                .containsExactly("a", "b");
    }

    @Test
    void aListOfChangesStopsAtForty() {
        Comparison comparison = compare(large(200, List.of("Instrs"), 0), large(200, List.of("Instrs"), 1));

        assertThat(under("ABSOLUTE REGRESSIONS", text(comparison, Listing.ABSOLUTE_CHANGES)))
                .hasSize(40);
    }

    @Test
    void aListOfAnUnknownStatisticIsRefusedByItsOption() {
        assertThatThrownBy(() -> text(compare(BEFORE, AFTER), Listing.RELATIVE_CHANGES, "Latency"))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("--rel-changes: the runs have no statistic 'Latency'");
    }

    @Test
    void theWorstAndBestShadersFollowEachStatisticsDirection() {
        Map<Extremes.End, List<String>> wanted =
                Map.of(Extremes.End.WORST, List.of(), Extremes.End.BEST, List.of("MaxWaves"));

        String text = ExtremeLists.render(Extremes.of(BEFORE, Selection.ALL, wanted, 2), false);

        assertThat(under("WORST SHADERS - Instrs", text)).containsExactly("a/large/fs 1000", "a/mid/fs 100");
        assertThat(under("WORST SHADERS - MaxWaves", text)).containsExactly("b/less/cs 2", "a/mid/fs 4");
        assertThat(under("BEST SHADERS - MaxWaves", text)).containsExactly("c/same/vs 32", "a/small/fs 16");
    }
}
