package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.harness.vulkan.Radv;

/** What becomes of the variables that a real driver is given. */
class DriverSettingsTest {
    @TempDir
    Path dir;

    private Corpora project;

    @BeforeEach
    void writeShaders() throws IOException {
        Radv.manifest();
        project = new Corpora(dir).withFive();
    }

    @Test
    void bisectFindsTheOneFlagThatMovedTheFigures() {
        // Validating changes no code, and without the optimiser nothing is folded.
        project.compile("compare", "--backend", "vulkan", "--after-env", "ACO_DEBUG=validateir,noopt");

        Cli bisect = project.cli("bisect", "compare-before", "compare-after", "--fail-on", "Instrs>0");

        assertThat(bisect.out())
                .as(bisect.err())
                .containsPattern("ACO_DEBUG: add noopt +\\+\\d+ +100%")
                .containsPattern("ACO_DEBUG: add validateir +0 +0")
                .doesNotContain("estimates")
                .endsWith("fails with just this:\n  ACO_DEBUG: add noopt\n");
    }

    @Test
    void aSweepJoinsFlagsWithAPlusAndTakesNoneAsItsBase() {
        Cli sweep = project.compile(
                "sweep", "--backend", "vulkan", "--set", "ACO_DEBUG=validateir,validateir+noopt", "--stats", "Instrs");

        assertThat(sweep.out())
                .as(sweep.err())
                .containsPattern("\nvalidateir +[\\d,]+ +\\+?0.00%")
                .containsPattern("\nvalidateir\\+noopt +[\\d,]+ +\\+[1-9]")
                .containsPattern("\n\\(unset\\) +[\\d,]+ +base")
                .doesNotContain("estimates");
    }

    @Test
    void noFileHoldsTheValueOfAnUnknownVariableOrAFolderOfTheMachine() throws IOException {
        for (String format : List.of("html", "json", "markdown")) {
            Path report = dir.resolve("report." + format);
            project.compile(
                    "compare",
                    "--backend",
                    "vulkan",
                    "--env",
                    "AMD_PW=hunter",
                    "--after-env",
                    "ACO_DEBUG=noopt",
                    "--after-env",
                    "DRIRC_CONFIGDIR=" + project.shaders(),
                    "--format",
                    format,
                    "-o",
                    report);
            assertThat(report).content().doesNotContain("hunter", dir.toString());
        }

        assertThat(dir.resolve("report.html")).content().contains("AMD_PW", "noopt");
        for (String file : List.of("test.db", "test.db.cache")) {
            assertThat(dir.resolve(file)).content(StandardCharsets.ISO_8859_1).doesNotContain("hunter");
        }
    }

    /** With an empty temporary folder, every child has LWJGL's libraries to unpack at the same time. */
    @Test
    void aRunLeavesOnlyItsDatabaseInTheWorkingFolder(@TempDir Path work, @TempDir Path temporary) throws Exception {
        ProcessBuilder run = Histories.process(
                        List.of(),
                        "run",
                        project.shaders(),
                        "--backend",
                        "vulkan",
                        "--gpu",
                        "navi21",
                        "--name",
                        "r",
                        "-j4")
                .directory(work.toFile());
        run.command().add(1, "-Djava.io.tmpdir=" + temporary);
        Process process = run.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(process.waitFor()).as(output).isZero();
        assertThat(work.toFile().list()).containsExactlyInAnyOrder("shaderstat.db", "shaderstat.db.cache");
    }
}
