package shaderstat.reports.html;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.reports.Runs.compare;
import static shaderstat.reports.Runs.large;
import static shaderstat.reports.Runs.on;
import static shaderstat.reports.Runs.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import shaderstat.reports.Comparison;
import shaderstat.reports.Explanation;
import shaderstat.reports.page.Chromium;
import shaderstat.stats.Run;

class HtmlReportTest {
    private static final String SCRIPT = "fx/<script>console.error(1)</script>/fs";
    private static final String NAMES = ".shaders tbody td:first-child";
    private static final Run BEFORE =
            run("Instrs VGPRs", "bloom/blur/fs 32 8", "bloom/down/fs 900 16", SCRIPT + " 100 8", "fx/same/vs 5 8");
    private static final Run AFTER =
            run("Instrs VGPRs", "bloom/blur/fs 33 8", "bloom/down/fs 810 32", SCRIPT + " 150 8", "fx/same/vs 5 8");
    private static final Explanation WHY = new Explanation(
            List.of("The runs part at unroll.", "Loop at line 12: not unrolled: cost 61 x 16 trips = 976, budget 832"),
            List.of(new Explanation.Listing(
                    "Final IR",
                    List.of(
                            "@@ -4,3 +4,3 @@",
                            "   %1 = load_input 0",
                            "-  %2 = fmul %1, 2.0",
                            "+  %2 = </code><img src=x>"))));

    @TempDir
    Path folder;

    private Path file;
    private Chromium browser;

    private void open(Comparison... comparisons) throws IOException {
        file = Files.writeString(folder.resolve("report.html"), HtmlReport.render(List.of(comparisons)));
        browser = Chromium.open(file);
    }

    private void openUsualReport() throws IOException {
        open(compare(BEFORE, AFTER, "shader:Instrs>10%").withExplanations(Map.of(SCRIPT, WHY)));
    }

    @AfterEach
    void nothingWasLoggedOrFetched() {
        if (browser != null) {
            assertThat(browser.consoleMessages()).isEmpty();
            assertThat(browser.requests()).containsExactly(file.toUri().toString());
        }
    }

    @Test
    void showsTheVerdictTheChartsAndTheSteepestChangesFirstWithNamesAsText() throws IOException {
        openUsualReport();
        browser.find(".charts:not([hidden]) .chart:last-child canvas");

        assertThat(browser.find(".headline").getText()).isEqualTo("Failed 1 of 2 gates");
        assertThat(browser.texts(NAMES)).containsExactly(SCRIPT, "bloom/down/fs", "bloom/blur/fs");
        assertThat(browser.texts(".shaders td:nth-child(5)")).containsExactly("+50.00%", "-10.00%", "+3.12%");
        assertThat(browser.texts("script")).hasSize(1);
    }

    @Test
    void sortsTheListEachWayFromTheKeyboard() throws IOException {
        openUsualReport();

        browser.find(".shaders th:nth-child(4) button").sendKeys(Keys.ENTER);
        assertThat(browser.texts(NAMES)).containsExactly(SCRIPT, "bloom/blur/fs", "bloom/down/fs");
        browser.find(".shaders th:nth-child(4) button").sendKeys(Keys.SPACE);
        assertThat(browser.texts(NAMES)).containsExactly("bloom/down/fs", "bloom/blur/fs", SCRIPT);
    }

    @Test
    void filtersByNameAndByOutcomeInTheChosenStatistic() throws IOException {
        openUsualReport();

        browser.find(".shaders input").sendKeys("BLOOM");
        assertThat(browser.texts(NAMES)).containsExactly("bloom/down/fs", "bloom/blur/fs");
        browser.find(".shaders select").sendKeys("Hurt");
        assertThat(browser.texts(NAMES)).containsExactly("bloom/blur/fs");
        browser.find(".choice button:last-child").click();
        assertThat(browser.texts(NAMES)).containsExactly("bloom/down/fs");
        assertThat(browser.texts(".charts:not([hidden]) figcaption")).first().isEqualTo("VGPRs before and after");
    }

    @Test
    void aShadersLinkOpensItsExplanationAndDiff() throws IOException {
        openUsualReport();
        assertThat(browser.find(".added").isDisplayed()).isFalse();

        browser.find(NAMES + " a").click();

        assertThat(browser.find(".example[open] .added").getText()).isEqualTo("+  %2 = </code><img src=x>");
        assertThat(browser.texts(".example[open] .finding")).isEqualTo(WHY.findings());
        browser.screenshot("report-example");
    }

    @Test
    void followsTheReadersThemeUntilTheSwitchIsPressed() throws IOException {
        openUsualReport();
        String light = browser.find("body").getCssValue("background-color");

        assertThat(browser.prefer("dark").find("body").getCssValue("background-color"))
                .isNotEqualTo(light);
        browser.find("#theme").click();
        assertThat(browser.find("body").getCssValue("background-color")).isEqualTo(light);
    }

    @Test
    void mergesEqualGpusAndOpensOnTheOneThatFailed() throws IOException {
        open(onGpu("navi10", BEFORE), onGpu("vega10", AFTER), onGpu("navi31", BEFORE));

        assertThat(browser.texts(".gpus button")).containsExactly("Navi10, Navi31", "Vega10 (failed)");
        assertThat(browser.texts(".gpu:not([hidden]) .headline")).containsExactly("Failed 1 of 2 gates");
    }

    private static Comparison onGpu(String gpu, Run after) {
        return compare(on("builtin", gpu, BEFORE), on("builtin", gpu, after), "VGPRs>0");
    }

    @Test
    void listsShadersOfWhichOnlyTheCodeChanged() throws IOException {
        open(compare(run("Instrs Hash", "a/x/fs 9 1"), run("Instrs Hash", "a/x/fs 9 2")));

        assertThat(browser.texts(NAMES)).containsExactly("a/x/fs");
    }

    @Test
    void aHugeReportStaysSmallAndSaysWhatItLeftOut() throws IOException {
        List<String> statistics = List.of("Instrs", "CodeSize", "VGPRs", "Latency");
        open(compare(large(134_572, statistics, 0), large(134_572, statistics, 1)));

        assertThat(Files.size(file)).isLessThan(8 << 20);
        assertThat(browser.find(".shaders [role=status]").getText()).isEqualTo("1–20 of 20,000");
        assertThat(browser.find(".left-out").getText()).startsWith("114,572 affected shaders left out");
        browser.find("[data-step='1']").click();
        assertThat(browser.find(".shaders [role=status]").getText()).isEqualTo("21–40 of 20,000");
        browser.screenshot("report-huge");
    }
}
