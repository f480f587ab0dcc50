package shaderstat.harness.bisect;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import shaderstat.corpus.job.Job;
import shaderstat.harness.backend.Differences;
import shaderstat.harness.runner.Batches;
import shaderstat.harness.runner.ChosenShaders;
import shaderstat.harness.runner.Runner;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.gate.Gates;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.TableBuilder;

/**
 * Tries sets of differences. Only the affected shaders are compiled. The others keep their stored rows, so that a gate
 * on a percentage of the total sees the whole corpus.
 */
final class Trials {
    private final Diff whole;
    private final Differences differences;
    private final Gates gates;
    private final Runner runner;
    private final List<Job> jobs;
    private final RunTable unaffected;
    private final Map<BitSet, Trial> tried = new HashMap<>();

    /**
     * What a set of differences does, against the run before.
     *
     * @param deltas the change in each statistic's total, by name
     * @param differingFromAfter how many shaders it leaves different from the run after
     */
    record Trial(Map<String, Double> deltas, int affected, int differingFromAfter, Set<String> failedRules) {
        double delta(String statistic) {
            return deltas.getOrDefault(statistic, 0.0);
        }
    }

    Trials(Diff whole, Differences differences, List<Job> corpus, Gates gates, Runner runner) {
        this.whole = whole;
        this.differences = differences;
        this.gates = gates;
        this.runner = runner;
        ChosenShaders affected = ChosenShaders.differing(List.of(whole));
        jobs = affected.among(corpus);
        unaffected = affected.othersOf(whole.before().table());
    }

    private static int differing(Diff diff) {
        return diff.affected()
                + diff.uncompared().lost().size()
                + diff.uncompared().gained().size();
    }

    int shaders() {
        return differing(whole);
    }

    int count() {
        return tried.size();
    }

    Trial of(BitSet chosen) {
        tryAll(List.of(chosen));
        return Objects.requireNonNull(tried.get(chosen));
    }

    /** Tries many sets at once, which is faster than asking for each. */
    void tryAll(Collection<BitSet> sets) {
        List<BitSet> fresh =
                sets.stream().distinct().filter(set -> !tried.containsKey(set)).toList();
        new Batches<>(differences.batchSize(), differences::open)
                .compile(
                        runner,
                        fresh,
                        jobs,
                        (run, i) -> tried.put((BitSet) fresh.get(i).clone(), judge(run.table())));
    }

    private Trial judge(RunTable compiled) {
        RunTable table = new TableBuilder().addAll(unaffected).addAll(compiled).build();
        Run run = new Run(whole.after().info(), table);
        Diff diff = Diff.of(whole.before(), run);
        Map<String, Double> deltas = new HashMap<>();
        for (StatisticDiff statistic : diff.statistics()) {
            deltas.put(statistic.name(), statistic.total().all().delta());
        }
        Set<String> failed = new HashSet<>();
        for (GateResult gate : gates.judge(diff).failures()) {
            failed.add(gate.rule());
        }
        return new Trial(deltas, differing(diff), differing(Diff.of(whole.after(), run)), failed);
    }
}
