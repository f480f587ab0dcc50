package shaderstat.harness.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.harness.backend.Backend;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Column;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.importer.StatisticsFile;

class ReplayParityTest {
    @ParameterizedTest
    @CsvSource({"mesa22.csv, ACO_DEBUG=", "mesa22-nosched.csv, ACO_DEBUG=nosched"})
    void everyStatisticAndHashEqualsFossilizeReplays(String csv, String variable) {
        RunTable replay = StatisticsFile.read(Radv.shared("reports/csv/" + csv), Catalogue.standard(), warning -> {})
                .table();
        RunTable ours;
        try (Backend backend = Radv.navi21("--env", variable)) {
            Radv.assumeMesa22(backend);
            ours = Radv.run(backend, Radv.shared("fossils"), 2);
        }
        assertThat(ours.count(Status.OK)).isEqualTo(ours.size()).isEqualTo(420);
        assertThat(ours.statisticNames())
                .filteredOn(name -> !name.equals("CompileTime"))
                .containsExactlyInAnyOrderElementsOf(replay.statisticNames());
        int[] matches = replay.rowsIn(ours);
        assertThat(matches).hasSize(420).doesNotContain(RunTable.UNMATCHED);
        for (Column expected : replay.columns()) {
            Column actual = ours.column(expected.statistic());
            for (int row = 0; row < replay.size(); row++) {
                assertThat(actual.has(matches[row]) && !expected.differs(row, actual, matches[row]))
                        .as("%s of %s", expected.statistic().name(), replay.name(row))
                        .isTrue();
            }
        }
    }
}
