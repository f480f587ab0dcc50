package shaderstat.harness.blame;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.JobStage;
import shaderstat.harness.blame.FileDiff.Versions;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.profile.ModelCompiler;
import shaderstat.harness.profile.ShaderFile;
import shaderstat.reports.Estimates;
import shaderstat.reports.blame.Blame;
import shaderstat.reports.blame.BlameTally;
import shaderstat.reports.blame.BlamedLines;
import shaderstat.reports.blame.EditCosts;
import shaderstat.reports.diff.Concern;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.number.Figures;
import shaderstat.stats.RunInfo;

/** Finds the edits that a comparison's affected shaders read, and what each costs. */
public final class Blamer {
    private final Diff diff;
    private final Function<Row, Optional<JobStage>> before;
    private final Function<Row, Optional<JobStage>> after;

    /** The two functions find a row's stage in the corpus of its side. */
    public Blamer(Diff diff, Function<Row, Optional<JobStage>> before, Function<Row, Optional<JobStage>> after) {
        this.diff = diff;
        this.before = before;
        this.after = after;
    }

    /** Ranks the edits by {@code gated} first. */
    public Blame blame(ModelCompiler compiler, @Nullable StatisticDiff gated) {
        List<ChangedShader> shaders = changedShaders(gated);
        List<ChangedShader> mixed =
                shaders.stream().filter(shader -> shader.edits().size() > 1).toList();
        BuiltinSetup setup = BuiltinSetup.modelling(diff.after().info());
        ProbeSample sample = ProbeSample.take(diff, mixed, shader -> new EditProbe(compiler, setup, shader).costs());
        BlameTally tally = new BlameTally(diff, gated);
        int untraced = diff.affected();
        for (ChangedShader shader : shaders) {
            Optional<EditCosts> costs =
                    shader.edits().size() == 1 ? Optional.of(new EditCosts(1)) : sample.costsOf(shader);
            if (costs.isPresent()) {
                tally.add(shader.pair(), shader.edits(), costs.get());
                untraced--;
            }
        }
        List<BlamedLines> lines = tally.ranked();
        return new Blame(
                lines,
                BrokenLines.of(diff, after),
                lines.isEmpty() ? List.of() : notes(setup, mixed.size(), sample.size(), untraced));
    }

    /** Those that read an edit, the one that changed most first. */
    private List<ChangedShader> changedShaders(@Nullable StatisticDiff gated) {
        StatisticDiff lead = gated != null ? gated : Concern.WORK.in(diff);
        Map<Versions, FileDiff> files = new LinkedHashMap<>();
        List<Supplier<ChangedShader>> shaders = new ArrayList<>();
        for (int pair : Ranking.top(
                diff.affectedPairs(),
                each -> lead == null || !lead.changed(each) ? 0 : lead.relativeSize(each),
                diff.affected())) {
            JobStage old = before.apply(diff.beforeRow(pair)).orElse(null);
            JobStage now = after.apply(diff.afterRow(pair)).orElse(null);
            if (old != null && now != null && !old.fingerprint().equals(now.fingerprint())) {
                List<FileDiff> changed = Versions.of(ShaderFile.of(old), ShaderFile.of(now)).stream()
                        .filter(Versions::differ)
                        .map(versions -> files.computeIfAbsent(versions, FileDiff::of))
                        .toList();
                shaders.add(() -> ChangedShader.of(pair, old, now, changed));
            }
        }
        // Lines may have moved between any two files, so the edits are known only once all the files are.
        EditFinder.assign(files.values());
        return shaders.stream()
                .map(Supplier::get)
                .filter(shader -> !shader.edits().isEmpty())
                .toList();
    }

    private List<String> notes(BuiltinSetup setup, int mixed, int probed, int untraced) {
        RunInfo.Compiler old = diff.before().info().compiler();
        RunInfo.Compiler now = diff.after().info().compiler();
        List<String> notes = new ArrayList<>();
        if (mixed > 0 && !Estimates.in(diff)) {
            notes.add("The figures are the driver's. Their split between the lines is estimated by the built-in "
                    + setup.gpuName() + " model.");
        }
        if (probed < mixed) {
            notes.add("The split between the lines is estimated from " + probed + " of the " + Figures.grouped(mixed)
                    + " shaders that read more than one edit.");
        }
        if (untraced > 0) {
            notes.add("The change in " + Figures.count(untraced, "shader") + " could not be traced to a changed line.");
        }
        if (!List.of(old.build(), old.revisionText(), old.gpuModel(), old.environment())
                .equals(List.of(now.build(), now.revisionText(), now.gpuModel(), now.environment()))) {
            notes.add("The compiler differs between the runs too, so the lines may not be the cause of all of this.");
        }
        return notes;
    }
}
