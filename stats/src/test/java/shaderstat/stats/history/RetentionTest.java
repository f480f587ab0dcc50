package shaderstat.stats.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.stats.Runs.info;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import shaderstat.stats.RunInfo;

class RetentionTest {
    /** A Monday. */
    private static final Instant START = Instant.parse("2027-02-01T02:00:00Z");

    /** Of a run on another GPU and then a night on each day from 1 to 21 February, as seen on the last evening. */
    private static List<String> kept(Retention rule) {
        List<RunInfo> runs = new ArrayList<>(List.of(info("other", START, "vega10", "", "main")));
        for (int day = 1; day <= 21; day++) {
            runs.add(info("" + day, START.plus(Duration.ofDays(day - 1)), "navi21", "", "main", "day" + day));
        }
        runs.removeAll(rule.expired(runs, Instant.parse("2027-02-21T20:00:00Z")));
        return runs.stream().map(RunInfo::name).toList();
    }

    @Test
    void theNewestAreCountedForEachGpuApart() {
        assertThat(kept(new Retention(2, 0, 0, List.of()))).containsExactly("other", "20", "21");
    }

    @Test
    void weeklyKeepsSundays() {
        assertThat(kept(new Retention(0, 0, 2, List.of()))).containsExactly("other", "14", "21");
    }

    @Test
    void aRunStaysIfAnyPartKeepsIt() {
        assertThat(kept(new Retention(0, 3, 0, List.of("day5")))).containsExactly("5", "19", "20", "21");
    }

    @Test
    void aRuleThatKeepsNothingIsRefused() {
        assertThatThrownBy(() -> new Retention(0, 0, 0, List.of())).hasMessageContaining("keeps nothing");
    }
}
