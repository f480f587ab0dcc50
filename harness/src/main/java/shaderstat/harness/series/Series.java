package shaderstat.harness.series;

import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shaderstat.harness.runner.ChosenShaders;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.Selection;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.diff.Unmeasured;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.render.Text;
import shaderstat.reports.series.SeriesReport;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;

/** Measures each commit of a range against the one before, or searches the range for the first that fails a gate. */
public final class Series implements Closeable {
    private final List<Commit> commits;
    private final CommitMeasurer measurer;
    private final Selection selection;
    private final Gates gates;
    private final PrintWriter err;
    private final SeriesReport report = new SeriesReport();

    /** The first of {@code commits} is the one that the range starts from. */
    public Series(
            SeriesRequest request, Path top, List<Commit> commits, Selection selection, Gates gates, PrintWriter err)
            throws IOException {
        this.commits = commits;
        this.measurer = new CommitMeasurer(request, new HeldPaths(top, commits.get(commits.size() - 1)));
        this.selection = selection;
        this.gates = gates;
        this.err = err;
    }

    /** {@code record} is given each commit's runs. A skipped commit's changes count towards the next one. */
    public SeriesReport walk(Consumer<List<Run>> record) throws IOException {
        measurer.check();
        MeasuredCommit previous = null;
        try {
            for (Commit commit : commits) {
                MeasuredCommit current = measureOrSkip(commit, null);
                if (current == null) {
                    continue;
                }
                try (MeasuredCommit before = previous) {
                    previous = current;
                    record.accept(current.runs());
                    if (before != null) {
                        add(before, current);
                    } else if (!commit.equals(commits.get(0))) {
                        report.unjudged(commit.shortHash(), commit.subject(), "no commit before it could be measured");
                    }
                }
            }
        } finally {
            if (previous != null) {
                previous.close();
            }
        }
        return report;
    }

    private void add(MeasuredCommit before, MeasuredCommit after) throws IOException {
        Commit commit = after.commit();
        try {
            report.compared(commit.shortHash(), commit.subject(), measurer.compare(before, after, selection, gates));
        } catch (InputException e) {
            report.unjudged(commit.shortHash(), commit.subject(), String.valueOf(e.getMessage()));
        }
    }

    /** Each commit is judged against the start of the range, so steps that are each too small to fail still add up. */
    public SeriesReport findFirstBad() throws IOException {
        measurer.check();
        List<Commit> left = new ArrayList<>(commits);
        try (MeasuredCommit base = measure(left.get(0), null)) {
            List<Comparison> worst;
            try (MeasuredCommit head = measure(left.get(left.size() - 1), null)) {
                worst = measurer.compare(base, head, selection, gates);
                report.compared(head.commit().shortHash(), head.commit().subject(), worst);
            }
            Set<String> rules = failedRules(worst);
            ChosenShaders failing = failingShaders(worst);
            while (!rules.isEmpty() && left.size() > 2) {
                int middle = left.size() / 2;
                Commit commit = left.get(middle);
                try (MeasuredCommit measured = measureOrSkip(commit, failing)) {
                    if (measured == null) {
                        left.remove(middle);
                        continue;
                    }
                    List<Comparison> judged = measurer.compare(
                            base, failing == null ? measured : measured.completedFrom(base, failing), selection, gates);
                    report.compared(commit.shortHash(), commit.subject(), judged);
                    boolean isBad = !Collections.disjoint(rules, failedRules(judged));
                    (isBad ? left.subList(middle + 1, left.size()) : left.subList(0, middle)).clear();
                }
            }
            // Those between the last good commit and the first bad one could not be measured.
            List<Commit> suspects =
                    commits.subList(commits.indexOf(left.get(0)) + 1, commits.indexOf(left.get(left.size() - 1)) + 1);
            report.searched(
                    base.commit().shortHash(),
                    rules.isEmpty()
                            ? List.of()
                            : suspects.stream()
                                    .map(commit -> commit.hash() + " " + commit.subject())
                                    .toList());
        }
        return report;
    }

    private static Set<String> failedRules(List<Comparison> comparisons) {
        return comparisons.stream()
                .flatMap(each -> each.verdict().failures().stream())
                .map(GateResult::rule)
                .collect(Collectors.toSet());
    }

    /** Those that moved in a statistic whose gate failed, or came or went. Null if a failure is of files, not shaders. */
    private static @Nullable ChosenShaders failingShaders(List<Comparison> comparisons) {
        List<Row> rows = new ArrayList<>();
        for (Comparison comparison : comparisons) {
            Diff diff = comparison.diff();
            if (comparison.verdict().unmeasured().stream().anyMatch(Unmeasured::fails)) {
                return null;
            }
            for (GateResult gate : comparison.verdict().failures()) {
                StatisticDiff statistic = gate.statistic().isEmpty() ? null : diff.find(gate.statistic());
                for (int pair : statistic == null ? new int[0] : statistic.changed()) {
                    rows.addAll(List.of(diff.beforeRow(pair), diff.afterRow(pair)));
                }
            }
            rows.addAll(diff.uncompared().lost());
            rows.addAll(diff.uncompared().gained());
        }
        return ChosenShaders.of(rows);
    }

    private MeasuredCommit measure(Commit commit, @Nullable ChosenShaders only) throws IOException {
        err.println(
                "[" + commits.indexOf(commit) + "/" + (commits.size() - 1) + "] " + Text.printable(commit.toString()));
        return measurer.measure(commit, only);
    }

    private @Nullable MeasuredCommit measureOrSkip(Commit commit, @Nullable ChosenShaders only) throws IOException {
        try {
            return measure(commit, only);
        } catch (InputException e) {
            err.println("Skipped: " + e.getMessage());
            report.skipped(commit.shortHash(), commit.subject(), String.valueOf(e.getMessage()));
            return null;
        }
    }

    @Override
    public void close() throws IOException {
        measurer.close();
    }
}
