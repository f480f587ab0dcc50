package shaderstat.reports.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;
import shaderstat.reports.page.Chart.Axis;
import shaderstat.reports.page.Chart.Marker;
import shaderstat.reports.page.Chart.Point;
import shaderstat.reports.page.Chart.Scale;
import shaderstat.reports.page.Chart.Series;
import shaderstat.reports.page.Chart.Shape;
import shaderstat.reports.page.Table.Cell;

@ParameterizedClass
@EnumSource(Browser.Kind.class)
class PlotPageTest {
    private static final String MARKUP = "</template><script>console.error(1)</script>";
    private static final double DAY = 86_400;

    @Parameter
    Browser.Kind kind;

    private Path file;
    private Browser browser;

    @BeforeEach
    void openPage(@TempDir Path folder) throws IOException {
        List<Point> shaders = List.of(new Point(0, 3, MARKUP, "#first"), new Point(900, 700, "second"));
        Chart scatter = new Chart(
                        "Scatter",
                        "A note",
                        new Axis("Driver", Scale.LOG),
                        new Axis("Model", Scale.LOG),
                        List.of(new Series("Shaders", Shape.POINTS, Tone.PLAIN, shaders)))
                .withDiagonal();
        List<Point> nights = List.of(new Point(20_000 * DAY, 1.5, "a"), new Point(20_009 * DAY, -2, "b"));
        Chart trend = new Chart(
                "Trend",
                "",
                new Axis("", Scale.TIME),
                new Axis("%", Scale.LINEAR),
                List.of(
                        new Series("navi21", Shape.LINE, Tone.PLAIN, nights),
                        new Series("vega10", Shape.LINE, Tone.PLAIN, List.of())),
                List.of(new Marker(20_005 * DAY, "1b8fd96")),
                false);
        Table table = new Table(
                "Table",
                List.of("Name", "Count"),
                List.of(
                        List.of(Cell.text("nine"), Cell.figure("9", 9)),
                        List.of(Cell.text(MARKUP), Cell.figure("10", 10).toned(Tone.WORSE))));
        String html = new PlotPage("Plots", List.of("Words."), List.of(scatter, trend), List.of(table)).html();
        file = Files.writeString(folder.resolve("plot.html"), html);
        browser = kind.open(file);
        browser.find(".chart:last-child canvas");
    }

    @Test
    void drawsItsChartsWithNoErrorAndNoRequest() throws IOException {
        browser.screenshot("plot");

        assertThat(browser.texts("canvas")).hasSize(2);
        assertThat(browser.consoleMessages()).isEmpty();
        assertThat(browser.requests()).containsExactly(file.toUri().toString());
    }

    @Test
    void sortsFiguresByValueNotByText() {
        browser.find("th.figure button").click();

        assertThat(browser.texts("td")).containsExactly(MARKUP, "10", "nine", "9");
    }

    @Test
    void theKeyboardReachesAPointAndFollowsItsLink() {
        browser.find(".plot").sendKeys(Keys.ARROW_RIGHT);
        assertThat(browser.find(".tip").getText()).isEqualTo(MARKUP);

        browser.find(".plot").sendKeys(Keys.ENTER);
        assertThat(browser.driver().getCurrentUrl()).endsWith("#first");
    }
}
