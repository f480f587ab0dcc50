package shaderstat.reports.html;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Chart;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Tone;

/** What the template shows of one GPU. */
public final class GpuSection {
    /** These two keep a report quick to open and small enough to attach. Several GPUs share them. */
    private static final int MOST_LISTED_CELLS = 200_000;

    private static final int MOST_POINTS = 24_000;

    private static final int MOST_CHARTED = 40;

    private final Comparison comparison;
    private final Diff diff;
    private final int gpus;
    private final List<StatisticDiff> charted;

    GpuSection(Comparison comparison, int gpus) {
        this.comparison = comparison;
        this.gpus = gpus;
        diff = comparison.diff();
        List<StatisticDiff> changed = diff.changedStatistics();
        StatisticDiff focus = comparison.focus();
        charted = new ArrayList<>(changed.subList(0, Math.min(changed.size(), MOST_CHARTED)));
        if (focus != null && !charted.contains(focus)) {
            charted.add(focus);
        }
    }

    /** A statistic's charts, of which the reader sees one statistic's at a time. */
    public record Pane(String statistic, boolean first, Chart scatter, Chart histogram) {}

    /** A figure in large type. */
    public record Tile(String figure, String caption, Tone tone) {}

    public Comparison comparison() {
        return comparison;
    }

    public Tone tone() {
        return !comparison.verdict().passed()
                ? Tone.WORSE
                : comparison.verdict().gated() ? Tone.BETTER : Tone.MUTED;
    }

    public List<Tile> tiles() {
        List<Tile> tiles = new ArrayList<>();
        tiles.add(new Tile(
                Figures.grouped(diff.affected()),
                "of " + Figures.count(diff.compared(), "shader") + " affected",
                Tone.PLAIN));
        StatisticDiff focus = comparison.focus();
        if (focus != null) {
            tiles.add(
                    new Tile(focus.total().all().percentText(), focus.name() + " in total", Tone.of(focus.outcome())));
        }
        if (focus != null && focus.isJudged()) {
            int helped = focus.total().helped();
            int hurt = focus.total().hurt();
            tiles.add(new Tile(
                    Figures.grouped(helped), "helped in " + focus.name(), helped > 0 ? Tone.BETTER : Tone.MUTED));
            tiles.add(new Tile(Figures.grouped(hurt), "hurt in " + focus.name(), hurt > 0 ? Tone.WORSE : Tone.MUTED));
        }
        return tiles;
    }

    public Table totals() {
        return ReportTables.totals(diff);
    }

    public String unchanged() {
        return String.join(
                ", ",
                diff.statistics().stream()
                        .filter(statistic -> !statistic.total().anyChanged())
                        .map(StatisticDiff::name)
                        .toList());
    }

    public List<Pane> panes() {
        StatisticDiff focus = comparison.focus();
        int points = MOST_POINTS / gpus / Math.max(1, charted.size());
        return charted.stream()
                .map(statistic -> new Pane(
                        statistic.name(),
                        statistic.equals(focus),
                        ReportCharts.scatter(diff, statistic, points),
                        ReportCharts.histogram(statistic)))
                .toList();
    }

    /** How many changed statistics are in the totals only. */
    public int uncharted() {
        return diff.changedStatistics().size() - charted.size();
    }

    public ReportTables.Partial apps() {
        return ReportTables.apps(comparison, charted);
    }

    public ShaderList shaders() {
        return new ShaderList(diff, charted, MOST_LISTED_CELLS / gpus);
    }

    public List<ExampleCard> examples() {
        return comparison.examples().stream()
                .map(example -> ExampleCard.of(comparison, example))
                .toList();
    }

    public ReportTables.Partial uncompared() {
        return ReportTables.uncompared(diff.uncompared());
    }

    public Table runs() {
        return ReportTables.runs(diff.before().info(), diff.after().info());
    }
}
