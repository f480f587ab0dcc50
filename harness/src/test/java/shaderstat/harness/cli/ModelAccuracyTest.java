package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keeps the figures of docs/gpu-models.md from slipping. Each bound leaves a little room below today's figure. */
class ModelAccuracyTest {
    private static final String HELD_OUT = "llgl,nxp-gtec,rafx,rend3,renderling,vulkan-samples";

    @TempDir
    static Path dir;

    private static Corpora runs;
    private static Path data;

    @BeforeAll
    static void compileForNavi21() {
        data = Corpora.sharedSpirv().getParent();
        runs = new Corpora(dir);
        run("spirv", "navi21", "navi21");
    }

    private static void run(String corpus, String gpu, String name, String... options) {
        List<Object> args = new ArrayList<>(List.of(data.resolve(corpus), "--gpu", gpu, "--name", name));
        args.addAll(List.of(options));
        Cli run = runs.cli("run", args.toArray());
        assertThat(run.exit()).as(run.err()).isZero();
    }

    /** The figures by "group,statistic,column". */
    private static Map<String, Double> calibrate(Object... args) {
        List<Object> all = new ArrayList<>(List.of(args));
        all.addAll(List.of("--format", "csv"));
        Cli run = runs.cli("calibrate", all.toArray());
        assertThat(run.exit()).as(run.err()).isZero();
        List<String[]> rows = run.out().lines().map(line -> line.split(",", -1)).toList();
        Map<String, Double> figures = new HashMap<>();
        for (String[] row : rows.subList(1, rows.size())) {
            for (int i = 2; i < row.length; i++) {
                figures.put(
                        row[0] + "," + row[1] + "," + rows.get(0)[i],
                        row[i].isEmpty() ? Double.NaN : Double.parseDouble(row[i]));
            }
        }
        return figures;
    }

    @ParameterizedTest
    @CsvSource({"All apps", "Held-out apps"})
    void navi21FollowsRadv(String group) {
        Map<String, Double> figures = calibrate("navi21", data.resolve("radv26/navi21.csv"), "--held-out", HELD_OUT);
        assertThat(figures.get(group + ",Instrs,shaders")).isGreaterThan(300);
        assertThat(figures.get(group + ",Instrs,rank_correlation")).isGreaterThanOrEqualTo(0.97);
        assertThat(figures.get(group + ",Instrs,median_error")).isLessThanOrEqualTo(3);
        assertThat(figures.get(group + ",Latency,median_error")).isLessThanOrEqualTo(4);
        assertThat(figures.get(group + ",VGPRs,within_8")).isGreaterThanOrEqualTo(88);
        assertThat(figures.get(group + ",MaxWaves,exact")).isGreaterThanOrEqualTo(87);
    }

    @ParameterizedTest
    @CsvSource({"polaris10", "vega10", "navi10", "navi31", "gfx1201"})
    void theOtherChipsFollowRadv(String gpu) {
        run("spirv", gpu, gpu);
        Map<String, Double> figures = calibrate(gpu, data.resolve("radv26/" + gpu + ".csv"));
        assertThat(figures.get("All apps,Instrs,median_error")).isLessThanOrEqualTo(3);
        assertThat(figures.get("All apps,Instrs,p90_error")).isLessThanOrEqualTo(12);
    }

    @Test
    void editsAreJudgedAsByRadv() {
        run("edits/before", "navi21", "before");
        run("edits/after", "navi21", "after");
        Map<String, Double> figures = calibrate(
                "after",
                data.resolve("edits/radv26-after.csv"),
                "--model-before",
                "before",
                "--driver-before",
                data.resolve("edits/radv26-before.csv"));
        Map.of("Instrs", 96, "Latency", 92, "VGPRs", 80, "MaxWaves", 78).forEach((statistic, least) -> {
            assertThat(figures.get("All apps," + statistic + ",caught"))
                    .as(statistic)
                    .isGreaterThanOrEqualTo(least);
            assertThat(figures.get("All apps," + statistic + ",alarms_true"))
                    .as(statistic)
                    .isGreaterThanOrEqualTo(least);
        });
        assertThat(figures.get("All apps,Instrs,median_error_after")).isLessThanOrEqualTo(2.5);
        assertThat(figures.get("All apps,Instrs,p90_error_after")).isLessThanOrEqualTo(8);
    }

    @Test
    void vertexShadersFollowLinkedPipelines() {
        run("fossils", "navi21", "fossils");
        Map<String, Double> figures = calibrate("fossils", data.resolve("reports/csv/mesa25.csv"), "--stage", "vs");
        assertThat(figures.get("All apps,Instrs,shaders")).isEqualTo(189);
        assertThat(figures.get("All apps,Instrs,median_error")).isLessThanOrEqualTo(6);
    }

    @Test
    void unrollingMovesInstructionsAsOnRadv() throws IOException {
        run("spirv", "navi21", "rolled", "--rev", "no-unroll");
        Map<String, Double> figures = calibrate(
                "navi21",
                unrollingColumn("instructions_unrolling"),
                "--model-before",
                "rolled",
                "--driver-before",
                unrollingColumn("instructions_not_unrolling"));
        assertThat(figures.get("All apps,Instrs,shaders")).isGreaterThan(300);
        assertThat(figures.get("All apps,Instrs,rank_correlation")).isGreaterThanOrEqualTo(0.92);
    }

    private static Path unrollingColumn(String name) throws IOException {
        List<String[]> rows = Files.readAllLines(data.resolve("radv/navi21-unrolling.csv")).stream()
                .map(line -> line.split(",", -1))
                .toList();
        int column = List.of(rows.get(0)).indexOf(name);
        return runs.write(
                name + ".csv",
                rows.stream()
                        .skip(1)
                        .map(row -> row[0] + "," + row[1] + "," + row[column])
                        .collect(Collectors.joining("\n", "file,stage,Instrs\n", "\n")));
    }
}
