package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibrateCommandTest {
    @TempDir
    Path dir;

    private Corpora files;
    private Path model;
    private Path driver;

    @BeforeEach
    void writeRuns() throws IOException {
        files = new Corpora(dir);
        model = files.write("model.csv", """
                app,shader,stage,Instrs,VGPRs
                a,one,fs,110,32
                a,two,fs,320,40
                a,three,vs,300,24
                b,<four>,fs,200,64
                b,tiny,fs,30,8
                """);
        driver = files.write("driver.csv", """
                file,stage,Instructions,VGPRs
                a/one,fragment,100,32
                a/two,fragment,200,32
                a/three,vertex,300,24
                b/<four>,fragment,400,48
                b/tiny,fragment,10,8
                b/lost,fragment,99,8
                """);
    }

    @Test
    void givesEachStatisticsCorrelationAndErrors() {
        // Instrs: ranks 1 4 3 2 against 1 2 3 4, so 1 - 6 x 8 / 60. The errors are +10, +60, 0 and -50%.
        assertThat(files.cli("calibrate", model, driver, "--format", "csv")
                        .out()
                        .lines())
                .containsExactly(
                        "group,statistic,shaders,rank_correlation,median_error,p90_error,bias,exact,within_8",
                        "All apps,Instrs,4,0.2,30,57,5,25,",
                        "All apps,VGPRs,4,0.949,12.5,30.8,12.5,50,75");
    }

    @Test
    void namesTheWorstShadersAndCountsThoseThatTheModelLacks() {
        assertThat(files.cli("calibrate", model, driver, "--worst", 1).out())
                .contains("1 more with no result from the model", "version not recorded", "model (up) against driver")
                .containsPattern("Instrs +200 +400 +b/<four>/fs")
                .doesNotContain("a/two/fs");
    }

    @Test
    void reportsHeldOutAppsApart() {
        Cli run = files.cli("calibrate", model, driver, "--held-out", "b", "--stats", "instrs", "--format", "csv");
        assertThat(run.out()).contains("Held-out apps,Instrs,1,,50,", "Other apps,Instrs,3,0.5,10,");
    }

    @Test
    void comparesChangesWhereTheDriversFigureMoves() throws IOException {
        Path modelBefore = files.write("m0.csv", "app,shader,stage,Instrs\na,one,fs,100\na,two,fs,280\na,three,vs,1\n");
        Path driverBefore =
                files.write("d0.csv", "app,shader,stage,Instrs\na,one,fs,90\na,two,fs,180\na,three,vs,300\n");
        Cli run = files.cli(
                "calibrate",
                model,
                driver,
                "--model-before",
                modelBefore,
                "--driver-before",
                driverBefore,
                "--format",
                "csv");
        assertThat(run.out()).contains("All apps,Instrs,2,1,50,90,50,50,");
    }

    @Test
    void countsTheEditsThatBothSidesJudgeAlike() throws IOException {
        // In per cent, the driver moves by +11, +1.5, 0, -20 and +100, and the model by +1.9, +14, +50, +5 and +50.
        String header = "app,shader,stage,Instrs\n";
        Path modelBefore = files.write(
                "m0.csv", header + "a,one,fs,108\na,two,fs,280\na,three,vs,200\nb,<four>,fs,190\nb,tiny,fs,20\n");
        Path driverBefore = files.write(
                "d0.csv", header + "a,one,fs,90\na,two,fs,197\na,three,vs,300\nb,<four>,fs,500\nb,tiny,fs,5\n");
        Cli run = files.cli("calibrate", model, driver, "--model-before", modelBefore, "--driver-before", driverBefore);
        // The errors after the edits leave out the tiny shader, and are 10, 60, 0 and 50%.
        assertThat(run.out()).containsPattern("Instrs +3 +66.7% +4 +50.0% +30.0% +57.0%");
    }

    @Test
    void thePageHasAPlotAndKeepsNamesAsText() {
        Path page = dir.resolve("plot.html");
        assertThat(files.cli("calibrate", model, driver, "-o", page).exit()).isZero();
        assertThat(page)
                .content()
                .contains("Rank correlation 0.200", "&lt;four&gt;")
                .doesNotContain("<four>");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "--min-instrs|1000|no shader in common",
                "--stage|cs|has no stage 'cs'",
                "--held-out|c|has no app 'c'",
                "--stats|Latency|do not share a statistic 'Latency'",
                "--model-before|x|go together",
                "-o|plot.png|must end in .html",
            })
    void aMistakeIsNamed(String option, String value, String message) {
        Cli run = files.cli("calibrate", model, driver, option, value);
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }
}
