package shaderstat.reports.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.reports.Runs;
import shaderstat.reports.trend.ChangedShaders;

/** What the site says of a history: its trends, its open regressions and its failures. */
class SiteFiguresTest {
    private Nights nights;

    @BeforeEach
    void start(@TempDir Path folder) {
        nights = new Nights(folder);
    }

    @Test
    void anAddedShaderMovesNoTrendAndCountsInTheSum() throws IOException {
        nights.add(1, "a/x/fs 200")
                .add(2, "a/x/fs 220")
                .add(3, "a/x/fs 220", "b/y/vs 780")
                .add(4, "a/x/fs 220", "b/y/vs 880");

        assertThat(nights.csvColumn("Instrs sum")).containsExactly("200", "220", "1000", "1100");
        assertThat(nights.csvColumn("Instrs chained %")).containsExactly("0", "10", "10", "21");
        assertThat(nights.csvColumn("added")).containsExactly("0", "0", "1", "0");
    }

    @Test
    void aSumThatWasZeroIsChainedByAmounts() throws IOException {
        nights.add(1, "a/x/fs 0").add(2, "a/x/fs 20");

        assertThat(nights.csvColumn("Instrs chained")).containsExactly("0", "20");
        assertThat(nights.headlines()).containsExactly("Instrs 0 → 20 in total");
    }

    @Test
    void aNightWithNothingInCommonCarriesTheLineAcross() throws IOException {
        nights.add(1, "a/x/fs 100").add(2, "a/x/fs 110").add(3, "b/y/vs 5");

        assertThat(nights.csvColumn("Instrs chained %")).containsExactly("0", "10", "10");
    }

    @Test
    void aShaderThatComesBackLargerEntersTheTrend() throws IOException {
        nights.add(1, "a/x/fs 100", "a/y/fs 900")
                .add(2, "a/x/fs failed crash", "a/y/fs 900")
                .add(3, "a/x/fs 140", "a/y/fs 900");

        assertThat(nights.csvColumn("Instrs chained %")).containsExactly("0", "0", "4");
        assertThat(nights.headlines()).containsExactly("Instrs +40.00% in a/x/fs");
        assertThat(nights.front()).content().contains("c1..c3");
    }

    @Test
    void aRenamedShaderKeepsItsPlaceInTheTrend() throws IOException {
        nights.add(1, "a/x.frag@TAPS=4/fs 100").add(2, "a/x.frag@TAPS=32/fs 150");

        assertThat(nights.csvColumn("Instrs chained %")).containsExactly("0", "50");
        assertThat(nights.csvColumn("added")).containsExactly("0", "0");
    }

    @Test
    void aRegressionIsOpenUntilItIsWonBackAndDoesNotReopen() throws IOException {
        nights.add(1, "a/x/fs 100").add(2, "a/x/fs 150").add(3, "a/x/fs 130");
        assertThat(nights.headlines()).containsExactly("Instrs +50.00% in total, of which +30.00% remains");

        assertThat(nights.add(4, "a/x/fs 100").headlines()).isEmpty();
        assertThat(nights.add(5, "a/x/fs 110").headlines()).containsExactly("Instrs +10.00% in total");
    }

    @Test
    void aRevertClosesTheStepThatItUndoesAndNotTheNewest() throws IOException {
        nights.add(1, "a/x/fs 100").add(2, "a/x/fs 200").add(3, "a/x/fs 220").add(4, "a/x/fs 120");

        assertThat(nights.headlines()).containsExactly("Instrs +10.00% in total");
        assertThat(nights.front()).content().contains("day 3 · 2027-01-03 · navi21 · main · c2..c3");
    }

    @Test
    void gainsElsewhereDoNotHideAShadersRegressionButItsRemovalEndsIt() throws IOException {
        nights.add(1, "a/x/fs 100", "a/y/fs 900")
                .add(2, "a/x/fs 150", "a/y/fs 900")
                .add(3, "a/x/fs 150", "a/y/fs 500");
        assertThat(nights.headlines()).containsExactly("Instrs +50.00% in a/x/fs");

        assertThat(nights.add(3, "a/y/fs 900").headlines()).isEmpty();
    }

    @Test
    void whereMoreIsBetterAFallIsTheRegression() throws IOException {
        for (int day = 1; day <= 3; day++) {
            nights.add(
                    day,
                    Runs.run("MaxWaves", "a/x/fs " + List.of(8, 16, 12).get(day - 1))
                            .table());
        }

        assertThat(nights.headlines()).containsExactly("MaxWaves -25.00% in total");
    }

    @Test
    void aDetailNeitherHeadsANightNorOutranksWork() throws IOException {
        nights.add(1, Runs.run("SALU Latency", "a/x/fs 1 100").table());
        nights.add(2, Runs.run("SALU Latency", "a/x/fs 9 110").table());
        nights.add(3, Runs.run("SALU Latency", "a/x/fs 90 110").table());

        assertThat(nights.headlines()).containsExactly("Latency +10.00% in total", "SALU +900.00% in total");
    }

    @Test
    void aFileThatCanNoLongerBeReadStoppedCompilingAndWasNotAdded() throws IOException {
        nights.add(1, "a/x.spv/fs 100", "a/y/fs 1").add(2, "a/x.spv/unknown invalid no magic", "a/y/fs 1");

        assertThat(nights.headlines()).containsExactly("1 shader stopped compiling");
    }

    @Test
    void aNightOfMoreShadersThanOneFileHoldsIsWhole() throws IOException {
        int shaders = ChangedShaders.PART_SIZE + 1;
        nights.add(
                1,
                IntStream.range(0, shaders).mapToObj(i -> "a/s" + i + "/fs 2").toArray(String[]::new));
        nights.build();

        assertThat(nights.csvColumn("Instrs sum")).containsExactly(Integer.toString(2 * shaders));
    }

    @Test
    void theSumsAndCountsAreTheDatabasesBeforeAndAfterAPrune() throws Exception {
        Random random = new Random(21);
        for (int day = 1; day <= 12; day++) {
            List<String> rows = new ArrayList<>();
            for (int shader = 0; shader < 30; shader++) {
                String figures = Stream.of(
                                "failed crash",
                                "7 -",
                                random.nextInt(900) + " " + random.nextInt(99) / 8.0,
                                shader + " 0.5",
                                shader + " 0.5")
                        .toList()
                        .get(random.nextInt(5));
                if (random.nextInt(8) > 0) {
                    rows.add(
                            "app" + shader % 3 + "/s" + shader + ".frag@N=" + random.nextInt(9) / 8 + "/fs " + figures);
                }
            }
            nights.add(
                    day, Runs.run("Instrs Cycles", rows.toArray(String[]::new)).table());
        }
        assertFiguresAreTheDatabases();

        nights.prune("day 1", "day 5", "day 6");
        assertFiguresAreTheDatabases();
    }

    private void assertFiguresAreTheDatabases() throws IOException, SQLException {
        nights.build();
        for (String app : List.of("", "app0", "app1", "app2")) {
            Path csv =
                    nights.files(app.isEmpty() ? "data/trends" : "data/" + app).get(0);
            String rows = " WHERE run = run.name AND app LIKE '" + app + "%'";
            assertColumn(csv, "Instrs sum", "sum(value) FROM results" + rows + " AND statistic = 'Instrs'");
            assertColumn(csv, "Cycles sum", "sum(value) FROM results" + rows + " AND statistic = 'Cycles'");
            assertColumn(csv, "shaders", "count(*) FROM shaders" + rows);
            assertColumn(csv, "failed", "count(*) FROM shaders" + rows + " AND status <> 'ok'");
        }
    }

    private void assertColumn(Path csv, String column, String query) throws IOException, SQLException {
        List<Double> stored = new ArrayList<>();
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + nights.db());
                var select = database.prepareStatement("SELECT (SELECT " + query + ") FROM run ORDER BY time_ms");
                var row = select.executeQuery()) {
            while (row.next()) {
                stored.add(row.getDouble(1));
            }
        }
        assertThat(Nights.column(csv, column).stream().map(Double::valueOf))
                .as(column + " in " + csv)
                .isEqualTo(stored);
    }

    @Test
    void editsAndMergeRequestsStayOutOfTheirBranchsLine() throws IOException {
        nights.add(1, "a/x/fs 100");
        nights.on("navi21", "main", "merge-request").add(2, "a/x/fs 900");
        nights.on("navi21", "main", "modified").add(3, "a/x/fs 120");
        assertThat(nights.headlines()).containsExactly("Instrs +20.00% in total");

        assertThat(nights.add(4, "a/x/fs 100").headlines()).isEmpty();
        assertThat(Files.readString(nights.front()))
                .contains("navi21 · main · merge-request", "navi21 · main · modified");
    }
}
