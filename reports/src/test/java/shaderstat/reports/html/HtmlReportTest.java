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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;
import shaderstat.reports.Comparison;
import shaderstat.reports.Explanation;
import shaderstat.reports.page.Browser;
import shaderstat.reports.page.Chromium;
import shaderstat.stats.Run;

class HtmlReportTest {
    private static final String SCRIPT = "fx/<script>console.error(1)</script>/fs";
    private static final String NAMES = ".shaders tbody td:first-child > a:first-child";
    private static final Run BEFORE =
            run("Instrs VGPRs", "bloom/blur/fs 32 8", "bloom/down/fs 900 16", SCRIPT + " 100 8", "fx/same/vs 5 8");
    private static final Run AFTER =
            run("Instrs VGPRs", "bloom/blur/fs 33 8", "bloom/down/fs 810 32", SCRIPT + " 150 8", "fx/same/vs 5 8");
    private static final Explanation WHY = new Explanation(
            List.of(
                    "The runs first differ at the pass 'unroll'.",
                    "Loop at line 12: not unrolled: cost 61 x 16 trips = 976, budget 832"),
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
    private Browser browser;

    private void write(Comparison... comparisons) throws IOException {
        file = Files.writeString(folder.resolve("report.html"), HtmlReport.render(List.of(comparisons)));
    }

    private void open(Comparison... comparisons) throws IOException {
        write(comparisons);
        visit(Browser.Kind.CHROMIUM, "");
    }

    private void visit(Browser.Kind kind, String fragment) {
        browser = kind.open(file, fragment);
        browser.find("body[data-shown]");
    }

    private void openUsualReport() throws IOException {
        open(compare(BEFORE, AFTER, "shader:Instrs>10%").withExplanations(Map.of(SCRIPT, WHY)));
    }

    @AfterEach
    void nothingWasLoggedOrFetched() {
        if (browser != null) {
            assertThat(browser.consoleMessages()).isEmpty();
            assertThat(browser.requests()).containsOnly(file.toUri().toString());
        }
    }

    @Test
    void showsTheVerdictTheChartsAndTheSteepestChangesFirstWithNamesAsText() throws IOException {
        openUsualReport();
        browser.find(".charts .chart:last-child canvas");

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
        browser.find(".shaders [name=show]").sendKeys("Hurt");
        assertThat(browser.texts(NAMES)).containsExactly("bloom/blur/fs");
        browser.find(".choice button:last-child").click();
        assertThat(browser.texts(NAMES)).containsExactly("bloom/down/fs");
        assertThat(browser.texts(".charts figcaption")).first().isEqualTo("VGPRs before and after");
    }

    @Test
    void aShadersLinkOpensItsExplanationAndDiff() throws IOException {
        openUsualReport();
        assertThat(browser.find(".example .added").isDisplayed()).isFalse();

        browser.find(NAMES).click();

        assertThat(browser.find(".example[open] .added").getText()).isEqualTo("+  %2 = </code><img src=x>");
        assertThat(browser.texts(".example[open] .finding")).isEqualTo(WHY.findings());
        browser.screenshot("report-example");
    }

    @Test
    void followsTheReadersThemeUntilTheSwitchIsPressedAndThenKeepsTheChoice() throws IOException {
        openUsualReport();
        String light = browser.find("body").getCssValue("background-color");

        assertThat(((Chromium) browser).prefer("dark").find("body").getCssValue("background-color"))
                .isNotEqualTo(light);
        browser.find("#theme").click();
        assertThat(browser.find("body").getCssValue("background-color")).isEqualTo(light);
        browser.driver().navigate().refresh();
        assertThat(browser.find("body").getCssValue("background-color")).isEqualTo(light);
        browser.driver().executeScript("localStorage.clear()");
    }

    @Test
    void mergesEqualGpusAndOpensOnTheOneThatFailed() throws IOException {
        open(onGpu("navi10", BEFORE), onGpu("vega10", AFTER), onGpu("navi31", BEFORE));

        assertThat(browser.texts(".gpus button")).containsExactly("Navi10, Navi31", "Vega10 (failed)");
        assertThat(browser.texts(".gpu:not([hidden]) .headline")).containsExactly("Failed 1 of 2 gates");
        assertThat(browser.resize(390, 700).isInView(".summary td:last-child")).isTrue();
    }

    private static Comparison onGpu(String gpu, Run after) {
        return compare(on("builtin", gpu, BEFORE), on("builtin", gpu, after), "VGPRs>0");
    }

    @Test
    void listsShadersOfWhichOnlyTheCodeChanged() throws IOException {
        open(compare(run("Instrs Hash", "a/x/fs 9 1"), run("Instrs Hash", "a/x/fs 9 2")));

        assertThat(browser.texts(NAMES)).containsExactly("a/x/fs");
        assertThat(browser.find("main").getText()).doesNotContain("NaN", "undefined");
    }

    @ParameterizedTest
    @EnumSource(Browser.Kind.class)
    void aPastedLinkOpensOnItsGpuStatisticAndShader(Browser.Kind kind) throws IOException {
        List<String> statistics = List.of("Instrs", "VGPRs");
        Run before = large(300, statistics, 0);
        write(
                compare(on("builtin", "navi10", before), on("builtin", "navi10", large(300, statistics, 1))),
                compare(on("builtin", "vega10", before), on("builtin", "vega10", large(300, statistics, 2))));
        String name = "app3/materials/shader164.frag/fs";
        String address = ReportAddress.ROOT
                .gpu("vega10")
                .statistic("VGPRs")
                .app("app3")
                .shader(name)
                .toString();

        visit(kind, address);

        assertThat(browser.texts(".gpus [aria-pressed=true]")).containsExactly("Vega10");
        assertThat(browser.texts(".gpu:not([hidden]) .choice [aria-pressed=true]"))
                .containsExactly("VGPRs");
        assertThat(browser.texts(".chosen td > a")).containsExactly(name);
        assertThat(browser.isInView(".chosen")).isTrue();
        assertThat(browser.texts(".opened tbody td:first-child")).containsExactly("Instrs", "VGPRs");
        assertThat(browser.find(".gpu:not([hidden]) .shaders [role=status]").getText())
                .isEqualTo("41–50 of 50");
        assertThat(browser.driver().getCurrentUrl()).endsWith(address);
    }

    @ParameterizedTest
    @EnumSource(Browser.Kind.class)
    void theVerdictLinksToFailingShadersWithTheirErrorsAlsoOnAPhone(Browser.Kind kind) throws IOException {
        write(compare(
                run("Instrs", "a/broken/fs 5", "a/gone/fs 5", "a/x/fs 1000000"),
                run("Instrs", "a/broken/fs invalid x.frag:3: no such name", "a/new/fs 5", "a/x/fs 2000000"),
                "Instrs>0"));
        visit(kind, ReportAddress.ROOT.shader("a/x/fs").toString());
        assertThat(browser.isInView(".example[open]")).isTrue();

        browser.resize(390, 700);
        assertThat(browser.texts(".side-links a")).containsExactly("Newly failing: 1", "Added: 1", "Removed: 1");
        browser.find(".side-links a").click();
        browser.find("body[data-shown$=failing]");

        assertThat(browser.isInView("[data-list=failing] td + td")).isTrue();
        assertThat(browser.find("[data-list=failing] td + td").getText()).isEqualTo("invalid: x.frag:3: no such name");
        assertThat(browser.fitsItsWindow()).isTrue();
    }

    @Test
    void aFilesPermutationsShareARowThatOpensToThemAndTheAddressFollowsTheFilters() throws IOException {
        open(compare(
                run("Instrs", "a/p.frag@N=1/fs 10", "a/p.frag@N=2/fs 10", "a/q.vert/vs 10"),
                run("Instrs", "a/p.frag@N=1/fs 20", "a/p.frag@N=2/fs 30", "a/q.vert/vs 11")));
        assertThat(browser.texts(NAMES)).containsExactly("a/p.frag@N=2/fs", "a/q.vert/vs");

        browser.find(".shaders [name=stage]").sendKeys("fs");
        assertThat(browser.driver().getCurrentUrl()).endsWith("#gpu=navi21&stat=Instrs&stage=fs");
        browser.find(".more").click();
        browser.find("body[data-shown*='q=']");

        assertThat(browser.texts(NAMES)).containsExactly("a/p.frag@N=2/fs", "a/p.frag@N=1/fs");
    }

    @Test
    void aHugeReportStaysSmallAndHasEveryShader() throws IOException {
        List<String> statistics = List.of("Instrs", "CodeSize", "VGPRs", "Latency");
        write(compare(large(134_572, statistics, 0), large(134_572, statistics, 1)));
        String last = "app2691/materials/shader134571.frag/fs";

        visit(Browser.Kind.CHROMIUM, ReportAddress.ROOT.shader(last).toString());

        assertThat(Files.size(file)).isLessThan(8 << 20);
        assertThat(browser.find(".shaders [role=status]").getText()).endsWith(" of 134,572");
        assertThat(browser.texts(".chosen td > a")).containsExactly(last);
        browser.screenshot("report-huge");
    }
}
