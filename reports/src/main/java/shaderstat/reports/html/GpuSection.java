package shaderstat.reports.html;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import shaderstat.reports.Comparison;
import shaderstat.reports.blame.BlamedLines;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Overview;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Chart;
import shaderstat.reports.page.Packed;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Tone;

/** What the template shows of one GPU. */
public final class GpuSection {
    /** Keeps a report small enough to attach. The listings of all the examples, on all the GPUs, share it. */
    private static final int MOST_LISTED_LINES = 40_000;

    private static final int MOST_BLAMED = 20;
    private static final int MOST_CHARTED = 40;

    private final Comparison comparison;
    private final Diff diff;
    private final int gpus;

    GpuSection(Comparison comparison, int gpus) {
        this.comparison = comparison;
        this.gpus = gpus;
        this.diff = comparison.diff();
    }

    private List<StatisticDiff> charted() {
        StatisticDiff focus = comparison.focus();
        List<StatisticDiff> charted = new ArrayList<>(
                diff.changedStatistics().stream().limit(MOST_CHARTED).toList());
        if (focus != null && !charted.contains(focus)) {
            charted.add(focus);
        }
        return charted;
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
        for (Overview.Part part : diff.affected() > 0 ? Overview.of(diff).parts() : List.<Overview.Part>of()) {
            boolean named = part.label().equalsIgnoreCase(part.statistic());
            tiles.add(new Tile(
                    part.figure(),
                    named ? part.label() : part.label() + " (" + part.statistic() + ")",
                    Tone.of(part.outcome())));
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
        return charted().stream()
                .map(statistic -> new Pane(
                        statistic.name(),
                        statistic.equals(focus),
                        ReportCharts.scatter(statistic),
                        ReportCharts.histogram(statistic)))
                .toList();
    }

    /** How many changed statistics are in the totals only. */
    public int uncharted() {
        return diff.changedStatistics().size() - charted().size();
    }

    public ReportTables.Partial apps() {
        return ReportTables.apps(comparison, charted());
    }

    public String shaders() {
        return Packed.text(ShaderList.of(diff));
    }

    /** Whether {@code explain} could compile the shaders again. */
    public boolean canBeExplained() {
        return Stream.of(diff.before(), diff.after())
                .noneMatch(run -> run.info().corpus().paths().isEmpty());
    }

    public List<String> notes() {
        return Stream.concat(comparison.blame().notes().stream(), comparison.notices().stream())
                .toList();
    }

    public List<BlamedLines> blamed() {
        return comparison.blame().lines().stream().limit(MOST_BLAMED).toList();
    }

    /** How many lines of each listing are shown, where there are this many examples. */
    public int mostLines(int examples) {
        return Math.max(100, Math.min(1_500, MOST_LISTED_LINES / gpus / Math.max(1, examples)));
    }

    public List<ExampleCard> examples() {
        return comparison.examples().stream()
                .map(example -> ExampleCard.of(comparison, example))
                .toList();
    }

    public List<SideList> sideLists() {
        return SideList.of(comparison);
    }

    public Table runs() {
        return ReportTables.runs(diff.before().info(), diff.after().info());
    }
}
