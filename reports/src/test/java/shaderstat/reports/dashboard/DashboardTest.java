package shaderstat.reports.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import shaderstat.reports.page.Chromium;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Status;
import shaderstat.stats.TableBuilder;
import shaderstat.stats.store.Store;

class DashboardTest {
    private static final Catalogue CATALOGUE = Catalogue.standard();
    private static final String MARKUP = "<script>x</script>";
    private static final int ABSENT = 0;
    private static final int FAILS = -1;

    private Path db;
    private Path site;

    /** Instrs rises by 10% on day 2, a large shader joins on day 3, and Instrs rises by 10% again on day 9. */
    @BeforeEach
    void recordNights(@TempDir Path folder) {
        db = folder.resolve("runs.db");
        site = folder.resolve("site");
        night(1, 100, 100, ABSENT);
        night(2, 120, 100, ABSENT);
        night(3, 120, 100, 780);
        night(9, 120, 100, 880);
    }

    /** The first shader is in an app of its own, and spills once it is over 100. */
    private void night(int day, int... instrs) {
        var table = new TableBuilder();
        for (int shader = 0; shader < instrs.length; shader++) {
            if (instrs[shader] != ABSENT) {
                table.row(shader == 0 ? MARKUP : "game", "s" + shader, "fs");
            }
            if (instrs[shader] == FAILS) {
                table.status(Status.FAILED, "crashed");
            } else if (instrs[shader] != ABSENT) {
                table.set(table.column(CATALOGUE.statistic("Instrs")), instrs[shader]);
                table.set(table.column(CATALOGUE.statistic("Spills")), shader == 0 ? instrs[0] - 100 : 0);
            }
        }
        var info = new RunInfo(
                "day " + day,
                Instant.parse("2027-01-01T02:00:00Z").plus(Duration.ofDays(day - 1)),
                RunInfo.Compiler.of("builtin", "navi21"),
                RunInfo.Corpus.UNKNOWN,
                new RunInfo.Origin("c0ffee" + day, "main", List.of()),
                RunInfo.Shard.WHOLE);
        try (Store store = Store.create(db, CATALOGUE)) {
            store.add(new Run(info, table.build()), true);
        }
    }

    private Dashboard.Result build() throws IOException {
        return new Dashboard(db, CATALOGUE, "test").write(site, List.of());
    }

    private List<String> csvColumn(String name) throws IOException {
        List<String> lines = Files.readAllLines(site.resolve("data/trends.csv"));
        int column = Arrays.asList(lines.get(0).split(",", -1)).indexOf(name);
        return lines.stream().skip(1).map(line -> line.split(",", -1)[column]).toList();
    }

    @Test
    void anAddedShaderMovesNoTrend() throws IOException {
        build();

        assertThat(csvColumn("Instrs sum")).containsExactly("200", "220", "220", "1100");
        assertThat(csvColumn("Instrs chained %")).containsExactly("0", "10", "10", "21");
        assertThat(csvColumn("added")).containsExactly("0", "0", "1", "0");
    }

    @Test
    void aSumThatWasZeroIsChainedByAmounts() throws IOException {
        build();

        assertThat(csvColumn("Spills chained")).containsExactly("0", "20", "20", "20");
    }

    @Test
    void aNightWithNothingInCommonCarriesTheLineAcross() throws IOException {
        night(10, ABSENT, ABSENT, ABSENT, 5);

        build();

        assertThat(csvColumn("Instrs chained %")).endsWith("21", "21");
    }

    @Test
    void aRebuildWritesOnlyWhatIsNew() throws IOException {
        build();
        Path old = site.resolve(SiteAddresses.nightReport("day 2"));
        Files.setLastModifiedTime(old, FileTime.fromMillis(0));
        assertThat(build().written()).isZero();

        night(10, 120, 100, 880);
        build();

        assertThat(site.resolve(SiteAddresses.nightReport("day 10"))).exists();
        assertThat(Files.getLastModifiedTime(old).toMillis()).isZero();
        assertThat(csvColumn("Instrs chained %")).containsExactly("0", "10", "10", "21", "21");
    }

    @Test
    void aReplacedRunAndADamagedSummaryAreWorkedOutAgain() throws IOException {
        build();
        night(9, 120, 100, 780);
        Path summary = site.resolve(SiteAddresses.summary(SiteAddresses.nightReport("day 2")));
        Files.writeString(summary, Files.readString(summary).substring(0, 120));

        build();

        assertThat(csvColumn("Instrs chained %")).containsExactly("0", "10", "10", "10");
    }

    @Test
    void aPrunedRunsReportGoesAndOtherPeoplesFilesStay() throws IOException {
        build();
        Path mine = Files.writeString(site.resolve("reports/mine.html"), "mine");
        Files.writeString(site.resolve(Site.MANIFEST), Files.readString(site.resolve(Site.MANIFEST)) + "../runs.db\n");
        try (Store store = Store.open(db, CATALOGUE)) {
            store.remove(List.of("day 2"));
        }

        build();

        assertThat(site.resolve(SiteAddresses.nightReport("day 2"))).doesNotExist();
        assertThat(mine).hasContent("mine");
        assertThat(db).exists();
    }

    @Test
    void someoneElsesFrontPageIsNotOverwritten() throws IOException {
        Path theirs = Files.writeString(Files.createDirectory(site).resolve("index.html"), "theirs");

        assertThatThrownBy(this::build).hasMessageContaining("not written by shaderstat");
        assertThat(theirs).hasContent("theirs");
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        build();
        Pattern link = Pattern.compile("href=\"([^#\":]+)\"");

        for (String name : Files.readAllLines(site.resolve(Site.MANIFEST))) {
            Path file = site.resolve(name);
            link.matcher(Files.readString(file)).results().forEach(found -> assertThat(
                            file.resolveSibling(found.group(1)))
                    .exists());
        }
        assertThat(site.resolve("index.html")).content().containsPattern(link);
    }

    @Test
    void theFrontPageListsRegressionsAndAPointOpensItsReport() throws IOException {
        night(10, 132, FAILS, 880);
        Path front = build().frontPage();
        Chromium browser = Chromium.open(front);
        browser.find("#trends canvas");

        assertThat(browser.texts(".headline")).containsExactly("1 shader stopped compiling");
        assertThat(browser.texts("#regressions .card:nth-of-type(2) tr:nth-child(3) td"))
                .containsExactly("navi21 · main", "Instrs", "+1.20%", "1", MARKUP, "+10.00%", MARKUP + "/s0/fs");
        // Against day 3, over the two shaders that compiled on both days: 900 to 1012.
        assertThat(browser.texts("#regressions .card:nth-of-type(3) td")).contains("+12.44%");
        assertThat(browser.texts("#steps td")).contains("c0ffee2", "c0ffee9").doesNotContain("c0ffee3");
        assertThat(browser.consoleMessages()).isEmpty();
        assertThat(browser.requests()).containsExactly(front.toUri().toString());

        browser.find("#trends .plot").sendKeys(Keys.HOME, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        assertThat(browser.find("#trends .tip").getText()).contains("day 3", "Corpus: 1 shader added");
        browser.find("#trends .plot").sendKeys(Keys.ENTER);
        browser.find(".verdict");
        assertThat(browser.texts("h1")).containsExactly("day 2 → day 3");
    }

    @Test
    void anAppsTrendsAreTwoClicksAwayAndFitAPhone() throws IOException {
        Chromium browser = Chromium.open(build().frontPage()).resize(390, 800);
        assertFitsItsWindow(browser);

        browser.find(".track").click();
        assertFitsItsWindow(browser);
        browser.find("#apps td a").click();
        assertFitsItsWindow(browser);

        assertThat(browser.texts("h1")).containsExactly(MARKUP + " · navi21 · main");
        assertThat(browser.texts("figcaption")).containsExactly("Instrs", "Spills");
        assertThat(browser.consoleMessages()).isEmpty();
    }

    private static void assertFitsItsWindow(Chromium browser) {
        browser.find("#trends canvas");
        assertThat(browser.driver().executeScript("return document.documentElement.scrollWidth - innerWidth"))
                .isEqualTo(0L);
    }
}
