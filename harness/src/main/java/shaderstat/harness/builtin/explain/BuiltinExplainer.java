package shaderstat.harness.builtin.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import shaderstat.harness.backend.Differences;
import shaderstat.harness.backend.ResultExplainer;
import shaderstat.harness.backend.Subject;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.builtin.RevisionDifferences;
import shaderstat.reports.Explanation;
import shaderstat.stats.RunInfo;

/** Explains a result of the built-in compiler from a {@link Trace} of the same compile. */
public final class BuiltinExplainer implements ResultExplainer {
    @Override
    public List<Explanation.Listing> account(Subject subject, boolean withIr, Set<String> findings) {
        List<String> statistics = subject.row().table().measures().stream()
                .map(column -> column.statistic().name())
                .toList();
        return BuiltinAccount.of(checked(subject, trace(subject).join(), findings), statistics, withIr);
    }

    @Override
    public Explanation contrast(Subject before, Subject after, Set<String> findings) {
        CompletableFuture<Trace> old = trace(before);
        CompletableFuture<Trace> now = trace(after);
        Explanation contrast =
                BuiltinContrast.of(checked(before, old.join(), findings), checked(after, now.join(), findings));
        if (old.join().reproduces(before.row()) && now.join().reproduces(after.row())) {
            return contrast;
        }
        // This build's passes say nothing of another's. Where only the source has changed, the diff is still of use.
        boolean thisBuild = BuiltinSetup.isThisBuild(before.run()) && BuiltinSetup.isThisBuild(after.run());
        return new Explanation(List.of(NOT_AS_RECORDED), thisBuild ? contrast.listings() : List.of());
    }

    @Override
    public List<String> differences(RunInfo before, RunInfo after) {
        List<String> differences = new ArrayList<>();
        if (before.gpu().equals(after.gpu())
                && !before.compiler().gpuModel().equals(after.compiler().gpuModel())) {
            differences.add("the figures of the GPU model");
        }
        Differences revisions = RevisionDifferences.between(before, after);
        for (int i = 0; i < revisions.count(); i++) {
            differences.add(revisions.describe(i));
        }
        return differences;
    }

    private static CompletableFuture<Trace> trace(Subject subject) {
        return Trace.start(subject.stage(), BuiltinSetup.of(subject.run()));
    }

    private static Trace checked(Subject subject, Trace trace, Set<String> findings) {
        boolean sameBuild = BuiltinSetup.isThisBuild(subject.run());
        if (!sameBuild) {
            findings.add("Warning: " + subject.quotedRun() + " was made by another build of shaderstat.");
        }
        if (!trace.reproduces(subject.row())) {
            findings.add("Warning: the shader no longer compiles to what " + subject.quotedRun()
                    + " recorded. What follows is of the compile just made.");
        } else if (!sameBuild || !subject.sameSource()) {
            findings.add("This shader still compiles to what " + subject.quotedRun() + " recorded.");
        }
        if (trace.failure() != null) {
            findings.add("It does not compile in " + subject.quotedRun() + ": " + trace.failure());
        }
        return trace;
    }
}
