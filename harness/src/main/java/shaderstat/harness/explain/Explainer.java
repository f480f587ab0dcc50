package shaderstat.harness.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import shaderstat.corpus.job.Job;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.vulkan.DriverListings;
import shaderstat.reports.Comparison;
import shaderstat.reports.Example;
import shaderstat.reports.Explanation;
import shaderstat.reports.Explanation.Listing;
import shaderstat.reports.diff.Diff;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Status;

/** Compiles shaders again as their runs did, and says first where that is no longer possible. */
public final class Explainer implements AutoCloseable {
    private final Sources sources = new Sources();
    private final Map<RunInfo.Compiler, DriverListings> drivers = new HashMap<>();

    /** Why a shader's statistics in one run are what they are. */
    public Explanation explain(String shader, Run run, boolean withIr) {
        Subject subject = Subject.of(run, ShaderNames.resolve(shader, List.of(run)));
        requireCompiled(run.info());
        Set<String> findings = new LinkedHashSet<>();
        findings.add(subject.row().name() + " in " + Setups.describe(run.info()));
        List<Listing> listings = new ArrayList<>(List.of(RecordedFigures.of(subject.row())));
        if (subject.isBuiltin()) {
            List<String> statistics = subject.row().table().measures().stream()
                    .map(column -> column.statistic().name())
                    .toList();
            listings.addAll(BuiltinAccount.of(checked(subject, trace(subject).join(), findings), statistics, withIr));
        } else {
            listings.addAll(DriverCode.account(listings(subject, findings), withIr));
        }
        return new Explanation(List.copyOf(findings), listings);
    }

    /** Why they differ between two runs. */
    public Explanation explain(String shader, Run before, Run after) {
        String name = ShaderNames.resolve(shader, List.of(before, after));
        Subject old = Subject.of(before, name);
        Subject now = Subject.of(after, name);
        String title = name + ", from " + Setups.describe(before.info()) + " to " + Setups.describe(after.info());
        boolean compiled = old.row().status() == Status.OK && now.row().status() == Status.OK;
        return new Explanation(
                        List.of(title), compiled ? List.of(RecordedFigures.changes(old.row(), now.row())) : List.of())
                .followedBy(contrast(old, now));
    }

    /** The comparison with an explanation of each of its examples, or with the reason that there can be none. */
    public Comparison withExplanations(Comparison comparison) {
        Diff diff = comparison.diff();
        Map<String, Explanation> explanations = new HashMap<>();
        for (Example example : comparison.examples()) {
            Subject old = new Subject(diff.before().info(), diff.beforeRow(example.pair()));
            Subject now = new Subject(diff.after().info(), example.shader());
            Explanation explanation;
            try {
                explanation = contrast(old, now);
            } catch (InputException e) {
                explanation = new Explanation(List.of("There is no explanation: " + e.getMessage() + "."), List.of());
            }
            explanations.put(example.shader().name(), explanation);
        }
        return comparison.withExplanations(explanations);
    }

    private Explanation contrast(Subject before, Subject after) {
        requireCompiled(before.run());
        requireCompiled(after.run());
        if (before.isBuiltin() != after.isBuiltin()) {
            throw new InputException(before.quotedRun() + " and " + after.quotedRun()
                    + " were made by different back ends, whose code cannot be compared; explain each alone");
        }
        Set<String> findings = new LinkedHashSet<>();
        Explanation contrast;
        if (after.isBuiltin()) {
            CompletableFuture<Trace> old = trace(before);
            CompletableFuture<Trace> now = trace(after);
            contrast = BuiltinContrast.of(checked(before, old.join(), findings), checked(after, now.join(), findings));
        } else {
            Map<String, String> old = listings(before, findings);
            Map<String, String> now = listings(after, findings);
            contrast = old.isEmpty() || now.isEmpty()
                    ? new Explanation(List.of(), List.of())
                    : DriverCode.contrast(old, now);
        }
        findings.addAll(Setups.contrast(before, after));
        return new Explanation(List.copyOf(findings), List.of()).followedBy(contrast);
    }

    private static void requireCompiled(RunInfo run) {
        if (run.corpus().paths().isEmpty()) {
            throw new InputException("'" + run.name() + "' holds figures from a file, which does not say how to compile"
                    + " the shaders again");
        }
    }

    private CompletableFuture<Trace> trace(Subject subject) {
        return Trace.start(sources.stageOf(subject), BuiltinSetup.of(subject.run()));
    }

    private Trace checked(Subject subject, Trace trace, Set<String> findings) {
        boolean stale = noteChanges(subject, BuiltinSetup.isThisBuild(subject.run()), "build of shaderstat", findings);
        if (!trace.reproduces(subject.row())) {
            findings.add("Warning: the shader no longer compiles to what " + subject.quotedRun()
                    + " recorded. What follows is of the compile just made.");
        } else if (stale) {
            findings.add("This shader still compiles to what " + subject.quotedRun() + " recorded.");
        }
        if (trace.failure() != null) {
            findings.add("It does not compile in " + subject.quotedRun() + ": " + trace.failure());
        }
        return trace;
    }

    private Map<String, String> listings(Subject subject, Set<String> findings) {
        if (subject.row().status() != Status.OK) {
            // Asking again would at best repeat the crash or the wait.
            findings.add("It does not compile in " + subject.quotedRun() + ": "
                    + subject.row().trouble());
            return Map.of();
        }
        Job job = sources.jobOf(subject);
        DriverListings driver = drivers.computeIfAbsent(subject.run().compiler(), DriverListings::new);
        noteChanges(subject, driver.sameDriver(), "build of the driver", findings);
        Map<String, String> listings =
                driver.byStage(job).getOrDefault(subject.row().stage(), Map.of());
        if (listings.isEmpty()) {
            findings.add("The driver of " + subject.quotedRun() + " gives no listing of this stage.");
        }
        return listings;
    }

    /** Returns whether the source or the compiler is not what the run used. */
    private boolean noteChanges(Subject subject, boolean sameCompiler, String compiler, Set<String> findings) {
        boolean sameSource = sources.isUnchanged(subject.run());
        if (!sameSource) {
            findings.add("Warning: the source has changed since " + subject.quotedRun()
                    + ": its corpus is no longer the same.");
        }
        if (sources.isFromCommit(subject.run())) {
            findings.add("The source has changed since " + subject.quotedRun() + ", so it is read from commit "
                    + subject.run().origin().shortCommit() + ", which has it as it was.");
        }
        if (!sameCompiler) {
            findings.add("Warning: " + subject.quotedRun() + " was made by another " + compiler + ".");
        }
        return !sameSource || !sameCompiler;
    }

    @Override
    public void close() {
        drivers.values().forEach(DriverListings::close);
        sources.close();
    }
}
