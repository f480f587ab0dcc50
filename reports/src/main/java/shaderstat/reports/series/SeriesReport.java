package shaderstat.reports.series;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import shaderstat.reports.Comparison;
import shaderstat.reports.Estimates;
import shaderstat.reports.GpuSummary;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Table.Cell;
import shaderstat.reports.render.Format;
import shaderstat.reports.render.GateLog;
import shaderstat.reports.render.Layout;
import shaderstat.reports.render.Text;

/** What became of each commit of a series. A comparison is kept only as its text, so a long series fits in memory. */
public final class SeriesReport {
    private static final int SUBJECT_WIDTH = 50;
    private static final List<String> COLUMNS =
            List.of("Commit", "Subject", "GPU", "Affected", "Work", "Occupancy", "Registers", "Spills", "Verdict");

    private final List<List<Cell>> rows = new ArrayList<>();
    private final List<String> blocks = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private String ending = "";
    private boolean failed;
    private boolean hasGap;
    private boolean endsSkipped;
    private int comparedCount;

    /** With one comparison for each GPU. */
    public void compared(String commit, String subject, List<Comparison> comparisons) throws IOException {
        List<List<Cell>> summary = GpuSummary.table(comparisons).rows();
        boolean isNews = false;
        for (int gpu = 0; gpu < comparisons.size(); gpu++) {
            Comparison comparison = comparisons.get(gpu);
            Diff diff = comparison.diff();
            List<Cell> row = start(commit, subject, comparison.gpu());
            row.add(Cell.figure(diff.affected()));
            row.addAll(summary.get(gpu).subList(1, summary.get(gpu).size()));
            if (!comparison.verdict().passed()) {
                row.set(row.size() - 1, failedRules(comparison));
            }
            rows.add(row);
            failed |= !comparison.verdict().passed();
            isNews |= diff.affected() > 0
                    || diff.uncompared().differs()
                    || !comparison.verdict().passed();
            if (Estimates.in(diff)) {
                notes.add(Estimates.NOTE);
            }
        }
        if (!GpuSummary.note(comparisons).isEmpty()) {
            notes.add("The drivers' figures are from Mesa's compilers, not from the vendors' own.");
        }
        if (isNews) {
            StringWriter block = new StringWriter();
            Format.COMMIT.write(comparisons, Layout.DEFAULT, block);
            boolean passed =
                    comparisons.stream().allMatch(each -> each.verdict().passed());
            blocks.add(heading(commit, subject) + block + (passed ? "" : "\n" + GateLog.render(comparisons)));
        }
        comparedCount++;
        endsSkipped = false;
    }

    /** The row's figures need not be those that a rule is about. */
    private static Cell failedRules(Comparison comparison) {
        return Cell.text(comparison.verdict().failures().stream()
                .map(GateResult::rule)
                .collect(Collectors.joining("; ", "Failed: ", "")));
    }

    /** For a commit that could not be built or read. The next one answers for its changes. */
    public void skipped(String commit, String subject, String cause) {
        withoutFigures(commit, subject, "Skipped", cause);
        endsSkipped = true;
    }

    /** For a commit whose changes no comparison covers. */
    public void unjudged(String commit, String subject, String cause) {
        withoutFigures(commit, subject, "Not compared", cause);
        hasGap = true;
    }

    /** Ends a search. Of several suspects, all but the last were skipped; there are none if no gate fails. */
    public void searched(String base, List<String> suspects) {
        notes.add("Each commit is compared with " + base + ", in the order of the search.");
        endsSkipped = false;
        if (blocks.size() > 1) {
            blocks.subList(1, blocks.size()).clear();
        }
        String lead =
                switch (suspects.size()) {
                    case 0 -> "The last commit fails no gate.";
                    case 1 -> "The first bad commit:";
                    default -> "The first bad commit is one of these, of which only the last could be measured:";
                };
        ending = lead + "\n"
                + suspects.stream()
                        .map(suspect -> Text.printable(suspect) + "\n")
                        .collect(Collectors.joining());
    }

    public boolean failed() {
        return failed;
    }

    public boolean isEmpty() {
        return comparedCount == 0;
    }

    /** Whether every change of the range is in some comparison. */
    public boolean isComplete() {
        return !hasGap && !endsSkipped;
    }

    public String text() {
        List<String> parts = new ArrayList<>();
        String said = notes.stream().map(note -> Text.printable(note) + "\n").collect(Collectors.joining());
        parts.add(Text.aligned(new Table("", COLUMNS, rows)) + said);
        parts.addAll(blocks);
        if (!ending.isEmpty()) {
            parts.add(ending);
        }
        return String.join("\n", parts);
    }

    private void withoutFigures(String commit, String subject, String verdict, String cause) {
        List<Cell> row = start(commit, subject, "");
        row.addAll(Collections.nCopies(COLUMNS.size() - row.size() - 1, Cell.text("")));
        row.add(Cell.text(verdict + ": " + cause.lines().findFirst().orElse("")));
        rows.add(row);
    }

    private static List<Cell> start(String commit, String subject, String gpu) {
        String shown = subject.length() > SUBJECT_WIDTH ? subject.substring(0, SUBJECT_WIDTH - 3) + "..." : subject;
        return new ArrayList<>(List.of(Cell.text(commit), Cell.text(shown), Cell.text(gpu)));
    }

    private static String heading(String commit, String subject) {
        return "== " + commit + " " + Text.printable(subject) + "\n\n";
    }
}
