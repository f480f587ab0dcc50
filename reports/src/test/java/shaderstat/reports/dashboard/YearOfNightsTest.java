package shaderstat.reports.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunTable;
import shaderstat.stats.TableBuilder;
import shaderstat.stats.store.Store;

/** A few synthetic nights; with {@code -Dshaderstat.year=FILE} a year of them, kept there to time the dashboard on. */
class YearOfNightsTest {
    private static final Catalogue CATALOGUE = Catalogue.standard();
    private static final int SHADERS = 134_572;
    private static final int APPS = 64;
    private static final String STATISTICS = "MaxWaves Instrs CodeSize SGPRs VGPRs SpillSGPRs SpillVGPRs LDS Scratch "
            + "Latency InvThroughput VClause SClause Copies Branches PreSGPRs PreVGPRs VALU SALU VMEM SMEM";

    private final Random random = new Random(1);
    private final long[] pipelines = random.longs(SHADERS).toArray();
    private final int[] sizes = random.ints(SHADERS, 20, 3000).toArray();
    private final long[] hashes = random.longs(SHADERS).toArray();

    @Test
    void noNightAddsMoreThanTwoAndAHalfMegabytes(@TempDir Path folder) throws IOException {
        String year = System.getProperty("shaderstat.year");
        Path file = year == null ? folder.resolve("nights.db") : Path.of(year);
        var growth = new LongSummaryStatistics();
        try (Store store = Store.create(file, CATALOGUE)) {
            for (int night = 0; night < (year == null ? 2 : Integer.getInteger("shaderstat.nights", 365)); night++) {
                changeOnePercent(night);
                RunInfo info = info(night);
                if (!store.has(info.name())) {
                    long before = Files.size(file);
                    store.add(new Run(info, table()), false);
                    growth.accept(night == 0 ? 0 : Files.size(file) - before);
                }
            }
        }

        System.out.println("Bytes a night: " + growth);
        assertThat(growth.getMax()).isLessThanOrEqualTo(2_500_000);
    }

    /** Most nights edit shaders at random; every fiftieth replaces them with new pipelines. */
    private void changeOnePercent(int night) {
        double drift = night % 80 == 0 ? 1.5 : 0.99;
        for (int shader : random.ints(SHADERS / 100, 0, SHADERS).toArray()) {
            sizes[shader] = (int) (sizes[shader] * (drift + random.nextGaussian() / 20)) + 1;
            hashes[shader] = random.nextLong();
            pipelines[shader] = night % 50 == 0 ? random.nextLong() : pipelines[shader];
        }
    }

    private RunInfo info(int night) {
        String commit = HexFormat.of().toHexDigits(random.nextLong());
        return new RunInfo(
                "night-" + night,
                Instant.parse("2026-01-02T02:00:00Z").plus(Duration.ofDays(night)),
                new RunInfo.Compiler("vulkan", "navi21", "", "", "", commit, Map.of(), Map.of()),
                RunInfo.Corpus.UNKNOWN,
                new RunInfo.Origin(commit, "main", List.of()),
                RunInfo.Shard.WHOLE);
    }

    private RunTable table() {
        var table = new TableBuilder(SHADERS);
        int hash = table.column(CATALOGUE.statistic("Hash"));
        int[] columns = Stream.of(STATISTICS.split(" ", -1))
                .mapToInt(name -> table.column(CATALOGUE.statistic(name)))
                .toArray();
        for (int shader = 0; shader < SHADERS; shader++) {
            table.row("game" + shader % APPS, HexFormat.of().toHexDigits(pipelines[shader]), "fs");
            table.set(hash, hashes[shader]);
            for (int i = 0; i < columns.length; i++) {
                table.set(columns[i], sizes[shader] * 4 / (1 + i * i));
            }
        }
        return table.build();
    }
}
