package shaderstat.harness.runner;

import java.util.ArrayList;
import java.util.List;
import shaderstat.corpus.Hasher;
import shaderstat.corpus.Job;
import shaderstat.stats.RunInfo;

/**
 * Divides a corpus between machines that do not talk to each other.
 *
 * <p>A job belongs to the shard that its name hashes to, so editing the corpus moves few jobs and each machine's cache
 * stays useful. Sizes are too uneven for that alone to balance, so jobs are placed largest first, and one that would
 * overfill its shard goes to the emptiest.
 */
public final class Shards {
    /** What a job costs whatever its size, as bytes of SPIR-V. A rough figure. */
    private static final long OVERHEAD = 1024;

    private static final double SLACK = 1.02;

    private Shards() {}

    /** The shard's jobs, in their given order. */
    public static List<Job> select(List<Job> jobs, RunInfo.Shard shard) {
        if (shard.isWhole()) {
            return jobs;
        }
        int[] owners = assign(jobs, shard.count());
        List<Job> selected = new ArrayList<>();
        for (int i = 0; i < owners.length; i++) {
            if (owners[i] == shard.index() - 1) {
                selected.add(jobs.get(i));
            }
        }
        return selected;
    }

    private static int[] assign(List<Job> jobs, int count) {
        long[] costs = new long[jobs.size()];
        List<Integer> order = new ArrayList<>();
        long total = 0;
        for (int i = 0; i < costs.length; i++) {
            costs[i] = jobs.get(i).size() + OVERHEAD;
            total += costs[i];
            order.add(i);
        }
        order.sort((a, b) -> Long.compare(costs[b], costs[a]));
        double capacity = SLACK * total / count;
        long[] loads = new long[count];
        int[] owners = new int[costs.length];
        for (int i : order) {
            Job job = jobs.get(i);
            int home = Math.floorMod(new Hasher().put(job.app()).put(job.shader()).finish().low(), count);
            owners[i] = loads[home] + costs[i] <= capacity ? home : emptiest(loads);
            loads[owners[i]] += costs[i];
        }
        return owners;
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
