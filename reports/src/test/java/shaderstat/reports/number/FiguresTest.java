package shaderstat.reports.number;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.reports.Runs;

class FiguresTest {
    private static String change(double before, double after) {
        return Figures.signedPercent(Figures.percentChange(before, after));
    }

    @Test
    void reproducesEveryPercentageOfMesasCommitMessages() throws IOException {
        List<String> lines = Files.readAllLines(Runs.shared("published-lines.csv"));

        assertThat(lines.subList(1, lines.size())).hasSize(5_158).allSatisfy(line -> {
            String[] cells = line.split(",", -1);
            assertThat(change(Double.parseDouble(cells[0]), Double.parseDouble(cells[1])))
                    .isEqualTo(cells[2]);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "32, 33, +3.12%",
        "32, 35, +9.38%",
        "83851, 83850, -0.00%",
        "0, 4, +inf%",
        "4, 0, -100.00%",
        "0, 0, +0.00%",
        "-10, -5, +50.00%",
        "31257819536, 62515639072, +100.00%"
    })
    void roundsTiesToEvenAndKeepsTheSign(double before, double after, String printed) {
        assertThat(change(before, after)).isEqualTo(printed);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {"999 999", "-1000 -1,000", "31257819536 31,257,819,536", "1234.5 1,234.5", "1.25e-9 0.00000000125"
            })
    void groupsThousandsAndWritesNoExponent(double value, String printed) {
        assertThat(Figures.grouped(value)).isEqualTo(printed);
    }
}
