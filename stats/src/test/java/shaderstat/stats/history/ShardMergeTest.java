package shaderstat.stats.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.stats.Runs.CATALOGUE;
import static shaderstat.stats.Runs.csv;
import static shaderstat.stats.Runs.table;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.store.Store;

class ShardMergeTest {
    @TempDir
    Path folder;

    private Path shard(int index, String revision) {
        return shard(index, revision, Map.of());
    }

    private Path shard(int index, String revision, Map<String, String> settings) {
        Path file = folder.resolve(index + revision + ".db");
        var info = new RunInfo(
                "night",
                Instant.ofEpochSecond(index),
                new RunInfo.Compiler("builtin", "navi21", "", "", revision, "", Map.of(), settings),
                new RunInfo.Corpus(List.of("/machine" + index), List.of(), List.of(), "f00"),
                RunInfo.Origin.UNKNOWN,
                new RunInfo.Shard(index, 3));
        try (Store store = Store.create(file, CATALOGUE)) {
            store.add(new Run(info, table(index * 30 - 30, index * 30, shader -> 0)), true);
        }
        return file;
    }

    private static List<Run> merge(Path... files) {
        return ShardMerge.merge(List.of(files), null, CATALOGUE);
    }

    @Test
    void shardsInAnyOrderMakeTheWholeRun() {
        Run merged = merge(shard(3, "a"), shard(1, "a"), shard(2, "a")).get(0);

        assertThat(csv(merged.table())).isEqualTo(csv(table(90)));
        assertThat(merged.info().shard()).isEqualTo(RunInfo.Shard.WHOLE);
    }

    @Test
    void aMissingShardIsNamed() {
        assertThatThrownBy(() -> merge(shard(1, "a"), shard(3, "a"))).hasMessage("run 'night' is missing shard 2/3");
    }

    @Test
    void aRepeatedShardIsNamed() {
        assertThatThrownBy(() -> merge(shard(1, "a"), shard(1, "a"), shard(3, "a")))
                .hasMessageContaining("repeated shard: shard 1/3");
    }

    @Test
    void aMismatchIsNamed() {
        assertThatThrownBy(() -> merge(shard(1, "a"), shard(2, "b"), shard(3, "a")))
                .hasMessageContainingAll("shard 2/3", "another revision");
    }

    @Test
    void twoBuildsOfADriverWithOneVersionAreNotJoined() {
        var installed = Map.of(RunInfo.Compiler.DRIVER_FINGERPRINT, "01");
        var patched = Map.of(RunInfo.Compiler.DRIVER_FINGERPRINT, "02");

        assertThatThrownBy(() -> merge(shard(1, "a", installed), shard(2, "a", installed), shard(3, "a", patched)))
                .hasMessageContainingAll("shard 3/3", "another build of the driver");
    }
}
