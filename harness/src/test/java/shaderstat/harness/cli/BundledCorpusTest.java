package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundledCorpusTest {
    private static final Path SHADERS = Path.of(System.getProperty("shaderstat.checkout"), "corpus/shaders");

    @TempDir
    Path folder;

    @Test
    void everyShaderCompilesAndAtLeastTwoThousandDifferInTheirFinalCode() {
        Path db = folder.resolve("runs.db");
        assertThat(Cli.run("run", SHADERS, "--gpu", "navi21", "--name", "all", "--no-cache", "--db", db)
                        .exit())
                .isZero();

        List<String> rows = Cli.run("export", "all", "--db", db).out().lines().toList();
        // A name may hold commas, so the columns are counted from the end.
        List<String> heading = List.of(rows.get(0).split(",", -1));
        int fromEnd = heading.size() - heading.indexOf("Hash");
        assertThat(rows.subList(1, rows.size())).allMatch(row -> row.contains(",ok,"));
        assertThat(rows.stream()
                        .skip(1)
                        .map(row -> row.split(",", -1))
                        .map(cells -> cells[cells.length - fromEnd])
                        .distinct())
                .hasSizeGreaterThanOrEqualTo(2000);
    }
}
