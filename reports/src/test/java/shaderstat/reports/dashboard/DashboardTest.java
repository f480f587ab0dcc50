package shaderstat.reports.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.reports.dashboard.Nights.CATALOGUE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.reports.Runs;

/** The site's folder, from one build to the next. */
class DashboardTest {
    private Nights nights;

    @BeforeEach
    void recordNights(@TempDir Path folder) {
        nights = new Nights(folder)
                .add(1, "post/a/fs 100", "old/b/fs 100")
                .add(2, "post/a/fs 120", "old/b/fs 100")
                .add(3, "post/a/fs 120", "old/b/fs failed crashed");
    }

    @Test
    void aRebuildWritesOnlyWhatIsNew() throws IOException {
        nights.build();
        Path old = nights.files("reports/day-2").get(0);
        Files.setLastModifiedTime(old, FileTime.fromMillis(0));
        assertThat(nights.build().written()).isZero();

        nights.add(4, "post/a/fs 132");

        assertThat(nights.csvColumn("Instrs chained %")).containsExactly("0", "10", "10", "21");
        assertThat(nights.files("reports/day-4")).hasSize(1);
        assertThat(Files.getLastModifiedTime(old).toMillis()).isZero();
    }

    @Test
    void everyAddressSurvivesLaterNightsOtherBranchesAndTheLossOfAnApp() throws IOException {
        nights.build();
        List<Path> files = nights.files("");

        nights.on("navi21", "stable").add(2, "post/a/fs 1").add(3, "post/a/fs 2");
        nights.add(4, "post/a/fs 132").add(20, "post/a/fs 132").build();

        assertThat(nights.files("")).containsAll(files);
        assertThat(nights.files("reports/day-3")).hasSize(2);
    }

    @Test
    void oneNightOnSeveralTracksIsOneCardHeadedByTheWorst() throws IOException {
        nights.on("vega10", "stable")
                .add(1, "post/a/fs 100", "old/b/fs 100")
                .add(2, "post/a/fs 150", "old/b/fs 100")
                .add(3, "post/a/fs 150", "old/b/fs failed crashed");

        assertThat(nights.headlines()).hasSize(2).first().asString().startsWith("Instrs +50.00%");
        assertThat(nights.front()).content().contains("Also on", "navi21 · main: Instrs +20.00%");
    }

    @Test
    void aNightsVerdictIsAboutWorkAndNotACountOfTotals() throws IOException {
        String statistics = "Latency CodeSize VALU SALU";
        nights.add(4, Runs.run(statistics, "post/a/fs 100 100 100 100").table())
                .add(5, Runs.run(statistics, "post/a/fs 127 97 90 90").table());

        assertThat(nights.front()).content().contains("Mixed: work (Latency) +27.00%, code size -3.00%");
    }

    @Test
    void aReplacedRunAndADamagedFileAreWorkedOutAgain() throws IOException {
        nights.build();
        nights.add(3, "post/a/fs 60", "old/b/fs 50");
        Path changes = nights.files("changes/day-2").get(0);
        Files.writeString(changes, Files.readString(changes).substring(0, 120) + "\";\n");

        assertThat(nights.csvColumn("Instrs chained %")).containsExactly("0", "10", "-45");
    }

    @Test
    void whatAnotherBuildWroteIsWrittenAgain() throws IOException {
        nights.build();
        Path report = nights.files("reports/day-2").get(0);
        String fresh = Files.readString(report);
        Files.writeString(report, "as another build words it");

        new Dashboard(nights.db(), CATALOGUE, "another").write(nights.site(), List.of());

        assertThat(report).content().isEqualTo(fresh);
    }

    @Test
    void aPrunedRunsReportGoesAndOtherPeoplesFilesStay() throws IOException {
        nights.build();
        Path pruned = nights.files("reports/day-2").get(0);
        Path mine = Files.writeString(nights.site().resolve("reports/mine.html"), "mine");
        Path manifest = nights.site().resolve(Site.MANIFEST);
        Files.writeString(manifest, Files.readString(manifest) + "../runs.db\n");

        nights.prune("day 2");
        nights.build();

        assertThat(pruned).doesNotExist();
        assertThat(mine).hasContent("mine");
        assertThat(nights.db()).exists();
    }

    @Test
    void someoneElsesFrontPageIsNotOverwritten() throws IOException {
        Path theirs = Files.writeString(Files.createDirectory(nights.site()).resolve("index.html"), "theirs");

        assertThatThrownBy(nights::build).hasMessageContaining("not written by shaderstat");
        assertThat(theirs).hasContent("theirs");
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        Path front = nights.front();
        Pattern link = Pattern.compile("(?:href|src)=\"([^#\":]+)[#\"]");

        for (Path file : nights.files("")) {
            link.matcher(file.toString().endsWith(".html") ? Files.readString(file) : "")
                    .results()
                    .forEach(found ->
                            assertThat(file.resolveSibling(found.group(1))).exists());
        }
        assertThat(front).content().containsPattern(link);
    }
}
