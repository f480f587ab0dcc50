package shaderstat.reports.gate;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Counterparts;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.SourceChanges;
import shaderstat.reports.diff.Uncompared;
import shaderstat.reports.diff.Unmeasured;
import shaderstat.reports.gate.GateResult.Offender;
import shaderstat.reports.number.Figures;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;
import shaderstat.stats.Status;

/** Collects the changes that no rule could judge. A pass says that there are none, or that someone accepted them. */
final class UnmeasuredChanges {
    private final AcceptedShaders acceptedShaders;
    private final Set<Unmeasured> found = new LinkedHashSet<>();

    private UnmeasuredChanges(AcceptedShaders acceptedShaders) {
        this.acceptedShaders = acceptedShaders;
    }

    static UnmeasuredChanges of(Diff diff, AcceptedShaders acceptedShaders) {
        UnmeasuredChanges unmeasured = new UnmeasuredChanges(acceptedShaders);
        SourceChanges changes = diff.sourceChanges();
        if (changes != null) {
            changes.unmeasured().stream()
                    .filter(file -> diff.selection().includesFile(file.name()))
                    .forEach(unmeasured::addFile);
        } else if (diff.after().info().origin().labels().contains(RunInfo.Origin.PARTIAL)) {
            unmeasured.addLeftOut(diff);
        }
        unmeasured.addFailures(diff.uncompared(), changes);
        return unmeasured;
    }

    /** What a partial run was not given would pass for removed. */
    private void addLeftOut(Diff diff) {
        List<Row> rows = diff.uncompared().onlyBefore();
        if (!rows.isEmpty() && !diff.before().info().origin().labels().contains(RunInfo.Origin.PARTIAL)) {
            String reason = "this run is of part of the corpus, and lacks " + Figures.count(rows.size(), "shader")
                    + " such as " + rows.get(0).name() + "; run them all, or narrow the gate with --apps";
            add(List.of(diff.after().info().name()), reason, acceptance -> false);
        }
    }

    /** For stored runs, which cannot tell an edited comment from edited code. */
    private static boolean differs(Counterparts shader) {
        long before = shader.before().table().fingerprint(shader.before().index());
        long after = shader.after().table().fingerprint(shader.after().index());
        return before != after && before != RunTable.NO_FINGERPRINT && after != RunTable.NO_FINGERPRINT;
    }

    private void addFailures(Uncompared rest, @Nullable SourceChanges changes) {
        Predicate<Counterparts> edited = changes != null ? changes.edited() : UnmeasuredChanges::differs;
        Predicate<Row> compiledElsewhere = changes != null ? changes.compiledElsewhere() : Row::exceedsChip;
        for (Row row : rest.onlyAfter()) {
            if (row.status() != Status.OK && !compiledElsewhere.test(row)) {
                addFailure(row, "added, and does not compile: " + row.trouble());
            }
        }
        for (Counterparts shader : rest.failingInBoth()) {
            if (edited.test(shader) && !compiledElsewhere.test(shader.after())) {
                addFailure(
                        shader.after(),
                        "edited, and compiles on neither side: "
                                + shader.after().trouble());
            }
        }
        // A shader that was mended is as good as new. One that the machine failed on had figures to compare with.
        for (Uncompared.Failure mended : rest.fixed()) {
            Status status = mended.failed().status();
            if ((status == Status.TIMEOUT || status == Status.FAILED)
                    && edited.test(new Counterparts(mended.failed(), mended.compiled()))) {
                addFailure(
                        mended.compiled(),
                        "edited, and has no figures before: " + mended.failed().trouble());
            }
        }
    }

    private void addFailure(Row row, String reason) {
        add(List.of(row.name()), reason, acceptance -> acceptance.covers(Acceptance.FAILING));
    }

    /** A pattern that was written for the file's shaders accepts the file too. */
    private void addFile(Unmeasured file) {
        String name = file.name();
        if (file.fails()) {
            add(List.of(name, name + "/", "./" + name, "./" + name + "/"), file.reason(), acceptance -> false);
        } else {
            found.add(file);
        }
    }

    void addMissingFigure(String shader, Statistic statistic) {
        add(
                List.of(shader),
                "has " + statistic.name() + " before and none after",
                each -> each.coversFreely(statistic));
    }

    private void add(List<String> names, String reason, Predicate<Acceptance> alsoAccepts) {
        boolean accepted = acceptedShaders.find(names, alsoAccepts.or(Acceptance::coversUnmeasured)) != null;
        found.add(new Unmeasured(names.get(0), accepted ? reason + " (accepted)" : reason, !accepted));
    }

    /** Those that fail come first. */
    List<Unmeasured> all() {
        List<Unmeasured> all = new ArrayList<>(found);
        all.sort((a, b) -> Boolean.compare(b.fails(), a.fails()));
        return all;
    }

    GateResult judge() {
        List<Offender> offenders = found.stream()
                .filter(Unmeasured::fails)
                .map(each -> new Offender(each.name(), each.reason()))
                .toList();
        int count = offenders.size();
        String finding = Figures.count(count, "change") + " not measured"
                + (count == 0 ? "" : "; to allow one, add a [[gates.accept]] with covers = [\"unmeasured\"]");
        return GateResult.of("every change is measured", "", count == 0, finding, offenders, List.of());
    }
}
