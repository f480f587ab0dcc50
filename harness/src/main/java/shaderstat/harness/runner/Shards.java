package shaderstat.harness.runner;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.Job;
import shaderstat.stats.RunInfo;

/**
 * Divides a corpus between machines that do not talk to each other.
 *
 * <p>A job belongs to the shard that its name hashes to, so editing the corpus moves few jobs and each machine's cache
 * stays useful. Sizes are too uneven for that alone to balance, so jobs are placed largest first, and one that would
 * overfill its shard goes to the emptiest.
 */
final class Shards {
    /** What a job costs whatever its size, as bytes of SPIR-V. A rough figure. */
    private static final long OVERHEAD = 1024;

    private static final double SLACK = 1.02;

    private static final Fingerprint UNMATCHED = new Hasher().finish();

    private Shards() {}

    /** The shard's jobs of each state of a corpus, in their given order. A name is in the same shard in all of them, and the names that some state lacks are all in one, where a renamed shader meets its former self. */
    static List<List<Job>> select(List<List<Job>> states, RunInfo.Shard shard) {
        if (shard.isWhole()) {
            return states;
        }
        Set<Fingerprint> common = namesInAll(states);
        Function<Job, Fingerprint> group = job -> common.contains(name(job)) ? name(job) : UNMATCHED;
        Map<Fingerprint, Long> costs = new LinkedHashMap<>();
        for (List<Job> jobs : states) {
            for (Job job : jobs) {
                costs.merge(group.apply(job), job.size() + OVERHEAD, Long::sum);
            }
        }
        Set<Fingerprint> names = namesIn(shard, costs);
        List<List<Job>> selected = new ArrayList<>();
        for (List<Job> jobs : states) {
            selected.add(jobs.stream()
                    .filter(job -> names.contains(group.apply(job)))
                    .toList());
        }
        return selected;
    }

    private static Set<Fingerprint> namesInAll(List<List<Job>> states) {
        Set<Fingerprint> common =
                states.get(0).stream().map(Shards::name).collect(Collectors.toCollection(HashSet::new));
        for (List<Job> jobs : states.subList(1, states.size())) {
            common.retainAll(jobs.stream().map(Shards::name).collect(Collectors.toSet()));
        }
        return common;
    }

    private static Set<Fingerprint> namesIn(RunInfo.Shard shard, Map<Fingerprint, Long> costs) {
        List<Map.Entry<Fingerprint, Long>> largestFirst = new ArrayList<>(costs.entrySet());
        largestFirst.sort(Map.Entry.<Fingerprint, Long>comparingByValue().reversed());
        double capacity =
                SLACK * costs.values().stream().mapToLong(Long::longValue).sum() / shard.count();
        long[] loads = new long[shard.count()];
        Set<Fingerprint> names = new HashSet<>();
        for (Map.Entry<Fingerprint, Long> job : largestFirst) {
            int home = Math.floorMod(job.getKey().low(), loads.length);
            int owner = loads[home] + job.getValue() <= capacity ? home : emptiest(loads);
            loads[owner] += job.getValue();
            if (owner == shard.index() - 1) {
                names.add(job.getKey());
            }
        }
        return names;
    }

    private static Fingerprint name(Job job) {
        return new Hasher().put(job.app()).put(job.shader()).finish();
    }

    private static int emptiest(long[] loads) {
        int emptiest = 0;
        for (int shard = 1; shard < loads.length; shard++) {
            if (loads[shard] < loads[emptiest]) {
                emptiest = shard;
            }
        }
        return emptiest;
    }
}
