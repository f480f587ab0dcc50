package shaderstat.reports.page;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chart as data; the page's script draws it.
 *
 * @param note a line under the chart: how to read it, or what it leaves out
 * @param diagonal whether both axes get one range and the line y = x is drawn
 */
public record Chart(
        String title, String note, Axis x, Axis y, List<Series> series, List<Marker> markers, boolean diagonal) {

    public Chart(String title, String note, Axis x, Axis y, List<Series> series) {
        this(title, note, x, y, series, List.of(), false);
    }

    public Chart withDiagonal() {
        return new Chart(title, note, x, y, series, markers, true);
    }

    public enum Scale {
        LINEAR,
        /** Logarithmic, with room for zero; drawn as linear where the values span too little to need it. */
        LOG,
        /** Seconds since 1970, shown in UTC. */
        TIME
    }

    /**
     * An axis.
     *
     * @param ticks the labels of the positions 0, 1, 2 and so on, or none to label the values themselves
     */
    public record Axis(String label, Scale scale, List<String> ticks) {
        public Axis(String label, Scale scale) {
            this(label, scale, List.of());
        }
    }

    public enum Shape {
        POINTS,
        /** Joins the points in the order given, which must be by rising x. */
        LINE,
        BARS
    }

    public record Series(String name, Shape shape, Tone tone, List<Point> points) {}

    /**
     * A point with finite coordinates.
     *
     * @param label what pointing at it shows
     * @param link what clicking it opens: a relative address or a {@code #fragment}
     */
    public record Point(
            double x, double y, String label, @Nullable String link) {
        public Point(double x, double y, String label) {
            this(x, y, label, null);
        }
    }

    /** A vertical line at an event, with a label of a few characters. */
    public record Marker(double x, String label) {}

    /** The chart as its script reads it. */
    public String json() {
        return ReportJson.text(this);
    }
}
