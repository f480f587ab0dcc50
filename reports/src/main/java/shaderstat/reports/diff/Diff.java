package shaderstat.reports.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Column;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;
import shaderstat.stats.chip.VendorFigures;
import shaderstat.stats.edit.FileVersions;
import shaderstat.stats.edit.RecordedVersions;
import shaderstat.stats.importer.StatisticsFile;

/**
 * What changed between two runs. The shaders that compiled in both are its <em>pairs</em>, numbered from 0 in name
 * order; a pair is affected if a statistic or the hash of its code differs.
 */
public final class Diff {
    private final Run before;
    private final Run after;
    private final Selection selection;
    private final @Nullable SourceChanges changes;
    private final Matching matching;
    private final boolean[] affected;
    private final List<App> apps = new ArrayList<>();
    private final List<StatisticDiff> statistics = new ArrayList<>();
    private final Map<String, Optional<StatisticDiff>> vendorFigures = new ConcurrentHashMap<>();
    private int affectedCount;

    public static Diff of(Run before, Run after) {
        return of(before, after, Selection.ALL);
    }

    /** Throws {@link InputException} if there is nothing to compare, which must never pass for "no change". */
    public static Diff of(Run before, Run after, Selection selection) {
        return of(before, after, selection, null);
    }

    /** For two states of a corpus whose files are at hand; {@code changes} is null where only the runs are. */
    public static Diff of(Run before, Run after, Selection selection, @Nullable SourceChanges changes) {
        selection.checkApps(before.table(), after.table());
        FileVersions versions =
                changes != null ? changes.versions() : new RecordedVersions(before.info(), after.info());
        Matching matching = Matching.of(before.table(), after.table(), Pairing.of(before, after, versions), selection);
        Diff diff = new Diff(before, after, selection, changes, matching);
        diff.sumStatistics();
        Comparability.require(diff);
        return diff;
    }

    private Diff(Run before, Run after, Selection selection, @Nullable SourceChanges changes, Matching matching) {
        this.before = before;
        this.after = after;
        this.selection = selection;
        this.changes = changes;
        this.matching = matching;
        affected = new boolean[matching.afterRows.length];
    }

    private void sumStatistics() {
        List<Column[]> shared = sharedColumns();
        for (Column[] columns : shared) {
            if (columns[0].statistic().affects()) {
                columns[0].markDiffering(matching.beforeRows, columns[1], matching.afterRows, affected);
            }
        }
        findApps();
        statistics.addAll(shared.parallelStream()
                .filter(columns -> !columns[0].statistic().isHash())
                .map(columns -> StatisticDiff.of(columns[0], columns[1], matching, affected, apps))
                .filter(statistic -> statistic.total().counted() > 0)
                .toList());
    }

    private List<Column[]> sharedColumns() {
        List<Column[]> shared = new ArrayList<>();
        for (Column column : before.table().columns()) {
            Statistic statistic = column.statistic();
            Column other = after.table().column(statistic);
            boolean comparable = statistic.isHash() ? hasOneProducer() : statistic.affects();
            if (other != null && comparable && selection.includes(statistic)) {
                shared.add(new Column[] {column, other});
            }
        }
        // Compile time and the vendor figures are reported only when asked for.
        for (String typed : selection.statistics()) {
            Column old = VendorFigures.find(before, typed);
            Column now = VendorFigures.find(after, typed);
            if (old != null
                    && now != null
                    && old.statistic().kind() != Statistic.Kind.INFORMATIONAL
                    && shared.stream().noneMatch(pair -> pair[0].statistic().equals(old.statistic()))) {
                shared.add(new Column[] {old, now});
            }
        }
        return shared;
    }

    /** Two producers can give equal code different hashes, so only one producer's hashes are compared. */
    boolean hasOneProducer() {
        return producer(before).equals(producer(after));
    }

    /** fossilize-replay and shader-db ask a driver just what our own back ends do, and get the same answers. */
    private static String producer(Run run) {
        String backend = run.info().backend();
        return switch (backend) {
            case StatisticsFile.FOSSILIZE -> "vulkan";
            case StatisticsFile.SHADER_DB -> "opengl";
            default -> backend;
        };
    }

    private void findApps() {
        RunTable table = after.table();
        int[] rows = matching.afterRows;
        int from = 0;
        int affectedInApp = 0;
        for (int pair = 0; pair < rows.length; pair++) {
            affectedInApp += affected[pair] ? 1 : 0;
            if (pair + 1 == rows.length || table.appIndex(rows[pair + 1]) != table.appIndex(rows[pair])) {
                apps.add(new App(apps.size(), table.app(rows[pair]), from, pair + 1, affectedInApp));
                affectedCount += affectedInApp;
                from = pair + 1;
                affectedInApp = 0;
            }
        }
    }

    public Run before() {
        return before;
    }

    public Run after() {
        return after;
    }

    public Selection selection() {
        return selection;
    }

    public int compared() {
        return matching.beforeRows.length;
    }

    public int affected() {
        return affectedCount;
    }

    public boolean isAffected(int pair) {
        return affected[pair];
    }

    public int[] affectedPairs() {
        int[] pairs = new int[affectedCount];
        for (int pair = 0, count = 0; count < pairs.length; pair++) {
            if (affected[pair]) {
                pairs[count++] = pair;
            }
        }
        return pairs;
    }

    public Row beforeRow(int pair) {
        return new Row(before.table(), matching.beforeRows[pair]);
    }

    public Row afterRow(int pair) {
        return new Row(after.table(), matching.afterRows[pair]);
    }

    /** Its name after. */
    public String name(int pair) {
        return after.table().name(matching.afterRows[pair]);
    }

    /** The shaders that were paired under two names, whether or not they compiled. */
    public List<Counterparts> renamed() {
        return matching.renamed;
    }

    /** What was edited, if two states of a corpus were compiled for this comparison. */
    public @Nullable SourceChanges sourceChanges() {
        return changes;
    }

    public Uncompared uncompared() {
        return matching.uncompared;
    }

    /** The apps that have a pair, by name. */
    public List<App> apps() {
        return apps;
    }

    /** The selected statistics that both runs have, in the order of reports. */
    public List<StatisticDiff> statistics() {
        return statistics;
    }

    /** The statistics that moved in some shader, even if the moves cancel. */
    public List<StatisticDiff> changedStatistics() {
        List<StatisticDiff> changed = new ArrayList<>();
        for (StatisticDiff statistic : statistics) {
            if (statistic.total().anyChanged()) {
                changed.add(statistic);
            }
        }
        return changed;
    }

    /** One of the {@link #statistics}, or of the {@link VendorFigures}, which are not among them. */
    public @Nullable StatisticDiff find(String typed) {
        for (StatisticDiff statistic : statistics) {
            if (Selection.names(typed, statistic.statistic())) {
                return statistic;
            }
        }
        for (Statistic figure : VendorFigures.ALL) {
            if (Selection.names(typed, figure) && selection.includes(figure)) {
                return vendorFigures
                        .computeIfAbsent(figure.name(), this::sumVendorFigure)
                        .orElse(null);
            }
        }
        return null;
    }

    private Optional<StatisticDiff> sumVendorFigure(String name) {
        Column old = VendorFigures.find(before, name);
        Column now = VendorFigures.find(after, name);
        return old == null || now == null
                ? Optional.empty()
                : Optional.of(StatisticDiff.of(old, now, matching, affected, apps))
                        .filter(sum -> sum.total().counted() > 0);
    }

    /** The statistic that the user named at {@code place}, or an {@link InputException} that says why there is none. */
    public StatisticDiff statistic(String typed, String place) {
        StatisticDiff found = find(typed);
        if (found != null) {
            return found;
        }
        String cause = selection.includes(Catalogue.standard().statistic(typed))
                ? "the runs have no statistic '" + typed + "' in common" + VendorFigures.whyAbsent(after, typed)
                : "'" + typed + "' is not among the statistics chosen with --stats";
        throw new InputException(place + ": " + cause, typed, knownNames());
    }

    List<String> knownNames() {
        List<String> names = new ArrayList<>();
        for (Column column : before.table().measures()) {
            if (after.table().column(column.statistic()) != null) {
                names.add(column.statistic().name());
            }
        }
        VendorFigures.ALL.stream()
                .map(Statistic::name)
                .filter(name -> !names.contains(name) && find(name) != null)
                .toList()
                .forEach(names::add);
        return names;
    }

    /** Ways in which the runs differ that a reader should know of before trusting the figures. */
    public List<String> notices() {
        return Notices.of(this);
    }
}
