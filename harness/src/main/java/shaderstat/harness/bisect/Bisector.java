package shaderstat.harness.bisect;

import static shaderstat.harness.bisect.SetSearch.range;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.compiler.SourceSettings;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.backend.Differences;
import shaderstat.harness.runner.Runner;
import shaderstat.reports.bisect.Bisection;
import shaderstat.reports.bisect.Bisection.Culprits;
import shaderstat.reports.bisect.Bisection.Share;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.gate.Gates;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;

/** Compiles the affected shaders under sets of the differences between two runs' compilers. */
public final class Bisector {
    private static final int MAX_DIFFERENCES = 64;

    private Bisector() {}

    public static Bisection run(
            Diff whole,
            Differences differences,
            List<StatisticDiff> statistics,
            Gates gates,
            Runner runner,
            SourceSettings project) {
        RunInfo before = whole.before().info();
        RunInfo after = whole.after().info();
        requireOnlySettingsDiffer(before, after, differences);
        List<GateResult> failures = gates.judge(whole).failures();
        try (Corpus corpus = CorpusSource.of(after, project).scan()) {
            Trials trials = new Trials(whole, differences, corpus.jobs(), gates, runner);
            trials.tryAll(firstSets(differences.count()));
            requireReproducible(trials, differences.count());
            List<Culprits> culprits = new ArrayList<>();
            for (GateResult gate : failures) {
                culprits.add(culprits(gate.rule(), differences, trials));
            }
            return new Bisection(
                    whole,
                    statistics,
                    shares(statistics, differences, trials),
                    culprits,
                    trials.shaders(),
                    trials.count());
        }
    }

    private static void requireOnlySettingsDiffer(RunInfo before, RunInfo after, Differences differences) {
        String runs = "'" + before.name() + "' and '" + after.name() + "'";
        if (!before.gpu().equals(after.gpu())
                || !before.compiler().gpuModel().equals(after.compiler().gpuModel())) {
            throw new InputException(runs
                    + " have different GPU models; bisect needs runs that differ only in revision or driver settings");
        }
        if (!before.corpus().fingerprint().equals(after.corpus().fingerprint())
                || !before.shard().equals(after.shard())) {
            throw new InputException(runs
                    + " have different shaders; bisect needs runs that differ only in revision or driver settings");
        }
        if (differences.count() == 0) {
            throw new InputException(runs + " have the same settings, so there is nothing to bisect");
        }
        if (differences.count() > MAX_DIFFERENCES) {
            throw new InputException(
                    runs + " differ in " + differences.count() + " ways; the limit is " + MAX_DIFFERENCES);
        }
    }

    private static void requireReproducible(Trials trials, int count) {
        int stale = Math.max(
                trials.of(new BitSet()).affected(), trials.of(range(0, count)).differingFromAfter());
        if (stale > 0) {
            throw new InputException(
                    stale + " of the affected shaders no longer compile as these runs record, since the"
                            + " sources, the driver or shaderstat have changed; make the runs again");
        }
    }

    /** Each difference alone, with all that come before it, and with all that come after it. */
    private static List<BitSet> firstSets(int count) {
        List<BitSet> sets = new ArrayList<>(List.of(new BitSet()));
        for (int i = 0; i < count; i++) {
            sets.addAll(List.of(range(i, i + 1), range(0, i + 1), range(i, count)));
        }
        return sets;
    }

    /**
     * A difference's share is the mean of what it adds when all are applied in order and when they are applied in
     * reverse. So the shares add up to the whole, and an effect that takes two differences is split evenly between them.
     */
    private static List<Share> shares(List<StatisticDiff> statistics, Differences differences, Trials trials) {
        int count = differences.count();
        List<Share> shares = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            List<Double> deltas = new ArrayList<>();
            for (StatisticDiff statistic : statistics) {
                String name = statistic.name();
                double forwards = trials.of(range(0, i + 1)).delta(name)
                        - trials.of(range(0, i)).delta(name);
                double backwards = trials.of(range(i, count)).delta(name)
                        - trials.of(range(i + 1, count)).delta(name);
                deltas.add((forwards + backwards) / 2);
            }
            shares.add(new Share(
                    differences.describe(i), deltas, trials.of(range(i, i + 1)).affected()));
        }
        shares.sort(Comparator.comparingDouble(share -> -Math.abs(share.deltas().get(0))));
        return shares;
    }

    private static Culprits culprits(String rule, Differences differences, Trials trials) {
        SetSearch.Found found = SetSearch.smallest(differences.count(), trials::tryAll, set -> trials.of(set)
                .failedRules()
                .contains(rule));
        List<List<String>> sets = found.sets().stream()
                .map(set -> set.stream().mapToObj(differences::describe).toList())
                .toList();
        return new Culprits(rule, sets, found.proven());
    }
}
