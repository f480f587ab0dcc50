package shaderstat.harness.cli;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.reports.render.Layout;
import shaderstat.reports.render.Layout.Listing;

/** What a report shows. The flags are those of report-fossil.py and report.py. */
final class LayoutOptions {
    @Option(
            names = "--rel-changes",
            arity = "0..*",
            split = ",",
            paramLabel = "STAT",
            description = "text: list the largest relative changes.")
    private @Nullable List<String> relative;

    @Option(
            names = "--abs-changes",
            arity = "0..*",
            split = ",",
            paramLabel = "STAT",
            description = "text: list the largest absolute changes.")
    private @Nullable List<String> absolute;

    @Option(
            names = "--rel-small-changes",
            arity = "0..*",
            split = ",",
            paramLabel = "STAT",
            description = "text: list large changes in small shaders.")
    private @Nullable List<String> small;

    @Mixin
    private ExtremeOptions extremes;

    @Option(names = "--affected", description = "text: list the smallest affected shaders. json: list them all.")
    private boolean affected;

    @Option(names = "--affected-apps", description = "text: list the apps in which a total moved.")
    private boolean affectedApps;

    @Option(names = "--hide-table", description = "text: leave out the table of apps.")
    private boolean hideTable;

    @Option(
            names = {"-s", "--summary-only"},
            description = "shader-db: leave out the line for each shader.")
    private boolean summaryOnly;

    @Option(
            names = {"-c", "--changes-only"},
            description = "shader-db, csv: leave out what did not change.")
    private boolean changesOnly;

    @Option(names = "--ignore-loops", description = "shader-db: keep shaders whose loop count changed (always on).")
    boolean ignoreLoops;

    @Option(names = "--per", paramLabel = "shader|app|total", description = "csv: what a row is (default: shader).")
    private Layout.Per per = Layout.Per.SHADER;

    static boolean terminalTakesColour() {
        return Boolean.getBoolean("shaderstat.stdout.terminal")
                && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    }

    Layout layout(boolean colour) {
        Map<Listing, List<String>> lists = new EnumMap<>(Listing.class);
        put(lists, Listing.RELATIVE_CHANGES, relative);
        put(lists, Listing.ABSOLUTE_CHANGES, absolute);
        put(lists, Listing.SMALL_RELATIVE_CHANGES, small);
        put(lists, Listing.AFFECTED_SHADERS, affected ? List.of() : null);
        put(lists, Listing.AFFECTED_APPS, affectedApps ? List.of() : null);
        return new Layout(colour, lists, extremes.wanted(), hideTable, summaryOnly, changesOnly, per);
    }

    private static void put(Map<Listing, List<String>> lists, Listing listing, @Nullable List<String> statistics) {
        if (statistics != null) {
            lists.put(listing, statistics);
        }
    }
}
