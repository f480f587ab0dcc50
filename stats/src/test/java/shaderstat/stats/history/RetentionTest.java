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
import shaderstat.stats.store.StoredRun;

class RetentionTest {
    /** A Monday. */
    private static final Instant START = Instant.parse("2027-02-01T02:00:00Z");

    /** Of a run on another GPU and then a night on each day from 1 to 21 February, as seen on the last evening. */
    private static List<String> kept(Retention rule) {
        List<RunInfo> runs = new ArrayList<>(List.of(info("other", START, "vega10", "", "main")));
        for (int day = 1; day <= 21; day++) {
            runs.add(info("" + day, START.plus(Duration.ofDays(day - 1)), "navi21", "", "main", "day" + day));
        }
        return kept(
                rule, runs.stream().map(run -> new StoredRun(0, run, 1, 1, 0)).toList());
    }

    private static List<String> kept(Retention rule, List<StoredRun> runs) {
        List<StoredRun> expired = rule.expired(runs, Instant.parse("2027-02-21T20:00:00Z"));
        return runs.stream()
                .filter(run -> !expired.contains(run))
                .map(run -> run.info().name())
                .toList();
    }

    private static StoredRun stored(String name, int compiled, String... labels) {
        return new StoredRun(0, info(name, START, "navi21", "c0ffee", "main", labels), 1, compiled, 0);
    }

    @Test
    void aRunThatIsNoBaselineDoesNotPushOutOneThatIs() {
        List<StoredRun> runs = List.of(
                stored("old", 1),
                stored("clean", 1),
                stored("edited", 1, "modified"),
                stored("quick", 1, "partial"),
                stored("proposed", 1, "merge-request"),
                stored("broken", 0));

        for (Retention rule : List.of(new Retention(1, 0, 0, List.of()), new Retention(0, 0, 1, List.of()))) {
            assertThat(kept(rule, runs)).containsExactly("clean", "edited", "quick", "proposed", "broken");
        }
    }

    @Test
    void aComparisonThatWasNamedStays() {
        List<StoredRun> runs = List.of(
                stored("idea-before@navi21", 1, "scratch"),
                stored("idea-after@navi21", 1, "scratch"),
                stored("compare-before@navi21", 1, "scratch"),
                stored("compare-after", 1, "scratch"));

        assertThat(kept(new Retention(0, 1, 0, List.of()), runs))
                .containsExactly("idea-before@navi21", "idea-after@navi21");
    }

    @Test
    void aLabelThatNoRunHasIsRefused() {
        assertThatThrownBy(() -> kept(new Retention(1, 0, 0, List.of("day5", "dya6"))))
                .hasMessageContaining("no run has the label 'dya6'");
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
