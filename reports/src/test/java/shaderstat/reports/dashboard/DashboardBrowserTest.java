package shaderstat.reports.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;
import shaderstat.reports.Runs;
import shaderstat.reports.page.Browser;

@ParameterizedClass
@EnumSource(Browser.Kind.class)
class DashboardBrowserTest {
    private static final String MARKUP = "<b>&\"x";

    private static Path front;
    private static Path twins;

    @Parameter
    Browser.Kind kind;

    /**
     * Thirty nights of main, of which the fourth is pruned. On it the app post got 50% worse; later the app world gains 1%
     * four times. Another GPU loses 10% on day 28, and a branch that doubled everything ended on day 3.
     */
    @BeforeAll
    static void buildTheSites(@TempDir Path folder, @TempDir Path second) throws IOException {
        Nights nights = new Nights(folder);
        nights.on("navi21", "dead").add(2, "post/bloom.frag/fs 100").add(3, "post/bloom.frag/fs 200");
        nights.on("vega10", "stable").add(27, "world/sky.frag/fs 1000").add(28, "world/sky.frag/fs 1100");
        for (int day = 1; day <= 30; day++) {
            nights.add(
                    day,
                    Runs.run("Instrs VGPRs", rowsOf(day).toArray(String[]::new)).table());
        }
        nights.prune("day 4");
        front = nights.front();

        Nights equal = new Nights(second);
        for (String branch : List.of("first", "second")) {
            equal.on("navi21", branch)
                    .add(1, "a/x/fs 100")
                    .add(2, "a/" + branch + "/vs 1", "a/x/fs 100")
                    .add(3, "a/x/fs 100");
        }
        twins = equal.front();
    }

    private static List<String> rowsOf(int day) {
        List<String> rows = new ArrayList<>(List.of(
                "post/bloom.frag/fs " + (day < 4 ? 200 : 300) + " 32",
                "post/blur.frag@TAPS=" + (day < 6 ? 4 : 8) + "/fs " + (day < 4 ? 200 : 300) + " 32",
                "world/sky.frag/fs " + (4000 - 40 * Math.min(4, day / 7)) + " 32",
                "world/water.frag/fs " + (day < 10 ? "100 32" : day < 13 ? "timeout too slow" : "110 32"),
                "world/fog.frag/fs " + (day < 25 ? "50 32" : "failed out of registers"),
                MARKUP + "/steady.frag/fs 70 32"));
        if (day >= 20) {
            rows.add("post/new.frag/fs invalid " + MARKUP);
        }
        if (day == 16) {
            rows.replaceAll(row -> row.split(" ", -1)[0] + " failed the driver is missing");
        }
        return rows;
    }

    @Test
    void openRegressionsAreRankedAcrossTracksWithTheirNightsAndCommits() throws IOException {
        Browser browser = kind.open(front);
        browser.find("#trends canvas");
        browser.screenshot("dashboard-front");

        // The geometric means of their own percentage and the total's: 14.7, 10 and 1.5.
        assertThat(browser.texts("#regressions h3"))
                .containsExactly(
                        "Instrs +50.00% in post", "Instrs +10.00% in total", "Instrs +10.00% in world/water.frag/fs");
        assertThat(browser.texts("#regressions .finding .note"))
                .containsExactly(
                        "day 5 · 2027-01-05 · navi21 · main · c3..c5",
                        "day 28 · 2027-01-28 · vega10 · stable · c27..c28",
                        "day 13 · 2027-01-13 · navi21 · main · c9..c13");
        assertThat(browser.texts("#regressions .finding:first-of-type dd a"))
                .contains("post (Instrs +50.00%)", "post/bloom.frag/fs (Instrs +50.00%)");
        assertThat(browser.texts("#others td")).contains("navi21 · dead");
        assertThat(
                        browser.driver()
                                .executeScript(
                                        "return [...document.querySelectorAll('main *')].some(e => getComputedStyle(e).overflowY != 'visible' && e.scrollHeight > e.clientHeight + 1)"))
                .isEqualTo(false);
        assertThat(browser.consoleMessages()).isEmpty();
        assertThat(browser.requests())
                .allMatch(
                        address -> address.startsWith(front.getParent().toUri().toString()));
    }

    @Test
    void aRegressionOpensTheReportOnItsStatisticAndTheReportLinksBack() throws IOException {
        Browser browser = kind.open(front);

        browser.find("#regressions .finding:last-of-type h3 a").click();
        browser.find(".verdict");
        browser.screenshot("dashboard-report");

        assertThat(browser.texts("h1")).containsExactly("day 9 → day 13");
        assertThat(browser.driver().getCurrentUrl()).contains("stat=Instrs", "shader=world%2Fwater.frag%2Ffs");
        assertThat(browser.find("main").getText()).contains("+10.00%");
        assertThat(browser.consoleMessages()).isEmpty();
        browser.find(".home a").click();
        browser.find("#regressions");
    }

    @Test
    void whatFailsNowIsListedWithItsNightAndItsReason() {
        Browser browser = kind.open(front);

        assertThat(browser.texts("#failures h3"))
                .containsExactly("1 shader stopped compiling", "1 shader was added broken");
        assertThat(browser.texts("#failures .finding .note"))
                .containsExactly(
                        "Since day 25 · 2027-01-25 · navi21 · main · c24..c25",
                        "Since day 20 · 2027-01-20 · navi21 · main · c19..c20");
        assertThat(browser.texts("#failures dd"))
                .containsExactly(
                        "failed: out of registers", "world/fog.frag/fs", "invalid: " + MARKUP, "post/new.frag/fs");
        assertThat(browser.texts("#failures td")).contains("day 16", "failed: the driver is missing");
    }

    @Test
    void aShaderIsFoundByAnOldNameAndHasItsOwnHistory() throws IOException {
        Browser browser = kind.open(front);

        browser.find("#find").sendKeys("BLUR taps=4", Keys.ENTER);
        browser.find(".results a").click();
        browser.find("#found canvas");
        browser.screenshot("dashboard-shader");

        assertThat(browser.texts("h1")).containsExactly("post/blur.frag@TAPS=8/fs");
        assertThat(browser.texts(".now span")).containsExactly("Instrs 300", "VGPRs 32");
        assertThat(browser.texts(".change .moves"))
                .containsExactly(
                        "Compiles",
                        "failed: the driver is missing",
                        "Renamed from post/blur.frag@TAPS=4/fs",
                        "Instrs 200 → 300 (+50.00%)",
                        "In the first run");
        assertThat(browser.consoleMessages()).isEmpty();
    }

    @Test
    void anAppThatNeverMovedHasItsOwnFiguresAndFitsAPhone() throws IOException {
        Browser browser = kind.open(front).resize(390, 800);
        assertThat(browser.fitsItsWindow()).isTrue();
        browser.screenshot("dashboard-phone");

        browser.find(".track").click();
        assertThat(browser.fitsItsWindow()).isTrue();
        browser.find("#apps td a").click();
        browser.find("#trends canvas");
        browser.screenshot("dashboard-app");

        assertThat(browser.fitsItsWindow()).isTrue();
        assertThat(browser.texts("h1")).containsExactly(MARKUP + " · navi21 · main");
        assertThat(browser.texts(".status .note"))
                .singleElement()
                .asString()
                .contains("1 shader, 0 affected, 0 failing");
        assertThat(browser.texts("#figures td")).containsSubsequence("Instrs", "70", "VGPRs", "32");
        assertThat(browser.consoleMessages()).isEmpty();
    }

    @Test
    void aChartHasAnAddressEvenIfItIsFoldedAwayAndAPointOpensItsReport() {
        Browser browser = kind.open(front, "#chart-vgprs");
        assertThat(browser.isInView("#chart-vgprs figcaption")).isTrue();

        browser.find("#chart-instrs canvas");
        browser.find("#chart-instrs .plot").sendKeys(Keys.HOME, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        assertThat(browser.find("#chart-instrs .tip").getText()).contains("day 5", "c3..c5", "4,620 → 4,820 (+4.33%)");
        browser.find("#chart-instrs .plot").sendKeys(Keys.ENTER);
        browser.find(".verdict");

        assertThat(browser.texts("h1")).containsExactly("day 3 → day 5");
    }

    @Test
    void ofTwoEqualTracksAClickOpensTheOneUnderThePointer() throws IOException {
        for (int presses = 3; presses <= 4; presses++) {
            Browser browser = kind.open(twins, "#chart-instrs");
            int[] place = placeOfPoint(browser, presses);
            browser.screenshot("dashboard-twins");

            press(browser, PointerInput.Kind.MOUSE, place);
            browser.find(".verdict");

            assertThat(browser.find("main").getDomProperty("textContent"))
                    .contains(presses == 3 ? "a/first/vs" : "a/second/vs");
        }
    }

    @Test
    void aTapShowsThePointAndASecondOpensIt() {
        Browser browser = kind.open(twins, "#chart-instrs");
        int[] place = placeOfPoint(browser, 4);

        press(browser, PointerInput.Kind.TOUCH, place);
        assertThat(browser.find("#chart-instrs .tip:not([hidden])").getText())
                .contains("navi21 · second", "day 2", "Tap again");

        press(browser, PointerInput.Kind.TOUCH, place);
        browser.find(".verdict");
    }

    /** Where in the window the keyboard's cursor is after so many steps. No point is then left chosen. */
    private static int[] placeOfPoint(Browser browser, int steps) {
        browser.find("#chart-instrs canvas");
        WebElement plot = browser.find("#chart-instrs .plot");
        plot.sendKeys(Keys.ARROW_RIGHT.toString().repeat(steps));
        List<?> place = (List<?>) browser.driver().executeScript("""
                const box = arguments[0].querySelector(".ring").getBoundingClientRect();
                arguments[0].blur();
                return [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);""", plot);
        return place.stream().mapToInt(pixels -> ((Number) pixels).intValue()).toArray();
    }

    private static void press(Browser browser, PointerInput.Kind pointerKind, int[] place) {
        var pointer = new PointerInput(pointerKind, pointerKind.name());
        browser.driver()
                .perform(List.of(new Sequence(pointer, 0)
                        .addAction(pointer.createPointerMove(
                                Duration.ZERO, PointerInput.Origin.viewport(), place[0], place[1]))
                        .addAction(pointer.createPointerDown(0))
                        .addAction(pointer.createPointerUp(0))));
    }
}
