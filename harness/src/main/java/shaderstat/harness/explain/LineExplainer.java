package shaderstat.harness.explain;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.corpus.job.JobStage;
import shaderstat.harness.backend.Subject;
import shaderstat.harness.blame.Blamer;
import shaderstat.harness.blame.CostListing;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.profile.ModelCompiler;
import shaderstat.harness.profile.ProfileWriter;
import shaderstat.harness.profile.ShaderFile;
import shaderstat.harness.runner.CompilerThread;
import shaderstat.passes.measure.Profile;
import shaderstat.reports.Comparison;
import shaderstat.reports.Estimates;
import shaderstat.reports.Explanation.Listing;
import shaderstat.reports.blame.Blame;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.profile.ShaderProfile;
import shaderstat.stats.RunInfo;

/** Says what the source's lines cost. That is always the built-in model's word, whichever back end made the runs. */
final class LineExplainer {
    private final Sources sources;
    private final ModelCompiler model = new ModelCompiler();

    LineExplainer(Sources sources) {
        this.sources = sources;
    }

    /** Empty if the model cannot compile the shader. */
    Optional<ShaderProfile> profile(RunInfo run, Row row) {
        BuiltinSetup setup = BuiltinSetup.modelling(run);
        return sources.stagesOf(run).apply(row).flatMap(stage -> CompilerThread.map(
                        List.of(stage), each -> model.profile(each, setup))
                .get(0)
                .map(found -> ProfileWriter.write(found, setup.gpuName(), ShaderFile.of(stage))));
    }

    /** None where the model would see no difference, as between two drivers. */
    List<Listing> costListing(Subject before, Subject after) {
        JobStage old = sources.stagesOf(before.run()).apply(before.row()).orElse(null);
        JobStage now = sources.stagesOf(after.run()).apply(after.row()).orElse(null);
        if (old == null
                || now == null
                || (!Estimates.in(after.run()) && old.fingerprint().equals(now.fingerprint()))) {
            return List.of();
        }
        List<Optional<Profile>> profiles = CompilerThread.map(
                List.of(Map.entry(old, before.run()), Map.entry(now, after.run())),
                side -> model.profile(side.getKey(), BuiltinSetup.modelling(side.getValue())));
        return profiles.get(0)
                .flatMap(was -> profiles.get(1).map(is -> CostListing.of(old, was, now, is)))
                .filter(lines -> !lines.isEmpty())
                .map(lines -> List.of(new Listing("Source, with the change in cost", lines)))
                .orElse(List.of());
    }

    Blame blame(Comparison comparison) {
        Diff diff = comparison.diff();
        RunInfo before = diff.before().info();
        RunInfo after = diff.after().info();
        boolean edited = !before.corpus().fingerprint().equals(after.corpus().fingerprint())
                && (diff.affected() > 0 || diff.uncompared().differs());
        if (!edited
                || before.corpus().paths().isEmpty()
                || after.corpus().paths().isEmpty()) {
            return Blame.NONE;
        }
        try {
            for (RunInfo run : List.of(before, after)) {
                if (!sources.isUnchanged(run)) {
                    return Blame.none("the sources of '" + run.name() + "' cannot be found as they were");
                }
            }
            Blamer blamer = new Blamer(diff, sources.stagesOf(before), sources.stagesOf(after));
            return blamer.blame(model, comparison.failedStatistic());
        } catch (UncheckedIOException e) {
            return Blame.none("a source changed while it was being read");
        }
    }
}
