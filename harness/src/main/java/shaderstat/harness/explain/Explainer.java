package shaderstat.harness.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.compiler.SourceSettings;
import shaderstat.harness.backend.ResultExplainer;
import shaderstat.harness.backend.Subject;
import shaderstat.harness.registry.Backends;
import shaderstat.reports.Comparison;
import shaderstat.reports.Estimates;
import shaderstat.reports.Example;
import shaderstat.reports.Explanation;
import shaderstat.reports.Explanation.Listing;
import shaderstat.reports.diff.Counterparts;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.reports.profile.ShaderProfile;
import shaderstat.stats.AbsolutePaths;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Status;

/** Compiles shaders again as their runs did, and says first where that is no longer possible. */
public final class Explainer implements AutoCloseable {
    private static final String MODELLED =
            "The statistics are the driver's. The costs by line are estimates from the built-in model.";

    private final Sources sources;
    private final LineExplainer lines;
    private final OtherBuilds otherBuilds;
    private final Map<String, ResultExplainer> backends = new HashMap<>();

    /** {@code options} are what another command needs to find the same database. */
    public Explainer(SourceSettings project, List<String> options) {
        this.sources = new Sources(project);
        this.lines = new LineExplainer(sources);
        this.otherBuilds = new OtherBuilds(options);
    }

    /** Takes shaders from these corpora, where a run was made of one of them. The caller closes them. */
    public Explainer borrowing(List<Corpus> corpora) {
        corpora.forEach(sources::borrow);
        return this;
    }

    /** Why a shader's statistics in one run are what they are. */
    public Explanation explain(String shader, Run run, boolean withIr) {
        Row row = ShaderNames.find(shader, run);
        return account(run.info(), row, withIr).orElseGet(() -> accountHere(run.info(), row, withIr));
    }

    /** By the build that made the run; empty if that is another, which cannot be asked. */
    private Optional<Explanation> account(RunInfo run, Row row, boolean withIr) {
        return OtherBuilds.madeByAnother(run)
                ? otherBuilds.explain(run, row, withIr)
                : Optional.of(accountHere(run, row, withIr));
    }

    private Explanation accountHere(RunInfo run, Row row, boolean withIr) {
        Set<String> findings = new LinkedHashSet<>(List.of(row.name() + " in " + Setups.describe(run)));
        Subject subject = subject(run, row, findings);
        List<Listing> listings = new ArrayList<>(List.of(RecordedFigures.of(row)));
        listings.addAll(backendOf(run).account(subject, withIr, findings));
        ShaderProfile profile = lines.profile(run, row).orElse(null);
        if (profile != null || Estimates.in(run)) {
            findings.add(Estimates.in(run) ? Estimates.NOTE : MODELLED);
        }
        return new Explanation(List.copyOf(findings), profile, listings);
    }

    /** Why they differ between two runs. */
    public Explanation explain(String shader, Run before, Run after) {
        Counterparts sides = ShaderNames.find(shader, before, after);
        Row old = sides.before();
        Row now = sides.after();
        String name = now.name() + (old.name().equals(now.name()) ? "" : " (was " + old.name() + ")");
        String title = name + ", from " + Setups.describe(before.info()) + " to " + Setups.describe(after.info());
        boolean compiled = old.status() == Status.OK && now.status() == Status.OK;
        List<String> heading = Estimates.in(after.info()) ? List.of(title, Estimates.NOTE) : List.of(title);
        return new Explanation(heading, compiled ? List.of(RecordedFigures.changes(old, now)) : List.of())
                .followedBy(contrast(before.info(), old, after.info(), now));
    }

    /** The comparison with the changed lines that it is due to, if its sources differ. */
    public Comparison withBlame(Comparison comparison) {
        return comparison.withBlame(lines.blame(comparison));
    }

    /** The comparison with an explanation of each of its examples, or with the reason that there can be none. */
    public Comparison withExplanations(Comparison comparison) {
        Diff diff = comparison.diff();
        Map<String, Explanation> explanations = new HashMap<>();
        for (Example example : comparison.examples()) {
            Explanation explanation;
            try {
                explanation = contrast(
                        diff.before().info(),
                        diff.beforeRow(example.pair()),
                        diff.after().info(),
                        example.shader());
            } catch (InputException e) {
                String cause = AbsolutePaths.shortenWithin(String.valueOf(e.getMessage()));
                explanation = new Explanation(List.of("There is no explanation: " + cause + "."), List.of());
            }
            explanations.put(example.shader().name(), explanation);
        }
        return comparison.withExplanations(explanations);
    }

    private Explanation contrast(RunInfo before, Row beforeRow, RunInfo after, Row afterRow) {
        Set<String> findings = new LinkedHashSet<>();
        Subject old = subject(before, beforeRow, findings);
        Subject now = subject(after, afterRow, findings);
        if (!before.backend().equals(after.backend())) {
            throw new InputException(old.quotedRun() + " and " + now.quotedRun()
                    + " were made by different back ends, whose code cannot be compared; explain each alone");
        }
        Explanation contrast =
                acrossBuilds(old, now).orElseGet(() -> backendOf(after).contrast(old, now, findings));
        findings.addAll(Setups.contrast(before, after, backendOf(after)));
        List<Listing> source = lines.costListing(old, now);
        if (!Estimates.in(after) && !source.isEmpty()) {
            findings.add(MODELLED);
        }
        return new Explanation(List.copyOf(findings), source).followedBy(contrast);
    }

    private Optional<Explanation> acrossBuilds(Subject before, Subject after) {
        if (!OtherBuilds.madeByAnother(before.run()) && !OtherBuilds.madeByAnother(after.run())) {
            return Optional.empty();
        }
        return account(before.run(), before.row(), true)
                .flatMap(old -> account(after.run(), after.row(), true).map(now -> OtherBuilds.contrast(old, now)));
    }

    private ResultExplainer backendOf(RunInfo run) {
        return backends.computeIfAbsent(
                run.backend(), name -> Backends.named(name).explainer());
    }

    /** Notes where the source is not what the run used. */
    private Subject subject(RunInfo run, Row row, Set<String> findings) {
        if (run.corpus().paths().isEmpty()) {
            throw new InputException("'" + run.name() + "' holds figures from a file, which does not say how to compile"
                    + " the shaders again");
        }
        Subject subject = new Subject(run, row, () -> sources.jobOf(run, row), sources.isUnchanged(run));
        if (!subject.sameSource()) {
            findings.add("Warning: the source has changed since " + subject.quotedRun()
                    + ": its corpus is no longer the same.");
        }
        if (sources.isFromCommit(run)) {
            findings.add("The source has changed since " + subject.quotedRun() + ", so it is read from commit "
                    + run.origin().shortCommit() + ", which has it as it was.");
        }
        return subject;
    }

    @Override
    public void close() {
        backends.values().forEach(ResultExplainer::close);
        sources.close();
    }
}
