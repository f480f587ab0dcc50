package shaderstat.harness.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shaderstat.corpus.job.Job;
import shaderstat.stats.RunInfo;

class ShardsTest {
    private final Random random = new Random(1);
    /** Sizes with a long tail, as real shaders have. */
    private final List<Job> jobs = IntStream.range(0, 3000)
            .mapToObj(i -> FakeStage.job("s" + i, (long) Math.exp(8 + 1.5 * random.nextGaussian())))
            .toList();

    private static List<List<Job>> four(List<Job> jobs) {
        return IntStream.rangeClosed(1, 4)
                .mapToObj(i ->
                        Shards.select(List.of(jobs), new RunInfo.Shard(i, 4)).get(0))
                .toList();
    }

    @Test
    void everyJobIsInExactlyOneShard() {
        assertThat(four(jobs).stream().flatMap(List::stream))
                .hasSameSizeAs(jobs)
                .doesNotHaveDuplicates();
    }

    @Test
    void noShardHasMuchMoreThanItsShare() {
        long total = jobs.stream().mapToLong(Job::size).sum();
        for (List<Job> shard : four(jobs)) {
            assertThat(shard.stream().mapToLong(Job::size).sum()).isLessThan(total / 4 * 110 / 100);
        }
    }

    @Test
    void addingShadersMovesFewOfTheOthers() {
        var grown = new ArrayList<>(jobs);
        IntStream.range(0, 30).forEach(i -> grown.add(0, FakeStage.job("new" + i, 5000)));
        var after = new HashSet<>(four(grown).get(0));
        List<Job> before = four(jobs).get(0);
        assertThat(before.stream().filter(after::contains).count()).isGreaterThan(before.size() * 9L / 10);
    }
}
