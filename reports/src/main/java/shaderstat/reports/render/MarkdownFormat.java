package shaderstat.reports.render;

import static shaderstat.reports.render.Markdown.code;
import static shaderstat.reports.render.Markdown.escape;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import shaderstat.reports.Comparison;
import shaderstat.reports.GpuBlock;
import shaderstat.reports.GpuSummary;
import shaderstat.reports.Remarks;
import shaderstat.reports.blame.Blame;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.diff.SourceChanges;
import shaderstat.reports.diff.Uncompared;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.gate.Verdict;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Tone;

/** A merge-request comment: the verdict, the totals, and the rest folded away. */
final class MarkdownFormat {
    /** GitHub takes 65,536 characters. Bytes are never fewer, and the slack is for a line that a CI job adds. */
    private static final int MOST_BYTES = 64_000;

    /** How many rows a list may have: the first of these with which the comment fits. */
    private static final int[] ROW_LIMITS = {60, 25, 10, 3, 1};

    private static final int OFFENDERS = 5;
    private static final int BLAMED = 5;

    /** Lets a CI job find its earlier comment and update it. */
    private static final String MARKER = "<!-- shaderstat -->\n";

    private final Markdown page = new Markdown();
    private final Comparison comparison;
    private final Diff diff;
    private final int rowLimit;

    private MarkdownFormat(Comparison comparison, int rowLimit) {
        this.comparison = comparison;
        this.diff = comparison.diff();
        this.rowLimit = rowLimit;
    }

    static String render(List<Comparison> comparisons) {
        String comment = "";
        for (int limit : ROW_LIMITS) {
            comment = render(comparisons, limit);
            if (comment.getBytes(StandardCharsets.UTF_8).length <= MOST_BYTES) {
                return comment;
            }
        }
        String fitting = new String(comment.getBytes(StandardCharsets.UTF_8), 0, MOST_BYTES, StandardCharsets.UTF_8);
        return fitting.substring(0, fitting.lastIndexOf("\n\n")) + "\n\nThe rest is too long for a comment.\n";
    }

    private static String render(List<Comparison> comparisons, int rowLimit) {
        StringBuilder comment = new StringBuilder(MARKER);
        List<GpuBlock> blocks = GpuBlock.merged(comparisons, each -> new MarkdownFormat(each, rowLimit).body());
        long failed =
                comparisons.stream().filter(each -> !each.verdict().passed()).count();
        if (blocks.size() > 1 && failed > 0) {
            comment.append("## ❌ Failed on " + failed + " of " + comparisons.size() + " GPUs\n\n");
        }
        comment.append(opening(comparisons));
        for (GpuBlock block : blocks) {
            String gpus = block.label().isEmpty() ? "" : " on " + escape(block.label());
            comment.append("### Shader statistics").append(gpus).append(": ").append(block.body());
        }
        return comment.toString().stripTrailing() + "\n";
    }

    private static Markdown opening(List<Comparison> comparisons) {
        Markdown opening = new Markdown();
        if (comparisons.size() > 1) {
            Table table = GpuSummary.table(comparisons);
            opening.table(
                    table.columns(),
                    table.rows().stream()
                            .map(row -> row.stream().map(MarkdownFormat::cell).toList())
                            .toList());
        }
        String note = GpuSummary.note(comparisons);
        if (!note.isEmpty()) {
            opening.paragraph(escape(note));
        }
        return opening;
    }

    private static String cell(Table.Cell cell) {
        String text = escape(cell.text().replace("->", "→"));
        return cell.tone() == Tone.of(Movement.WORSE) ? "**" + text + "**" : text;
    }

    private String body() {
        Verdict verdict = comparison.verdict();
        boolean judged = verdict.gated() || !verdict.passed();
        page.paragraph(judged ? (verdict.passed() ? "✅ " : "❌ ") + comparison.headline() : outcome());
        blame(comparison.blame());
        page.paragraph((judged && diff.affected() > 0 ? outcome() + ". " : "") + comparison.counts() + ".");
        for (GateResult gate : first(verdict.failures())) {
            page.paragraph("❌ **" + code(gate.rule()) + "**: " + escape(gate.finding()));
            int shown = Math.min(gate.files().size(), Math.min(OFFENDERS, rowLimit));
            list(
                    gate.files(),
                    shown + gate.beyond(shown),
                    shown,
                    each -> code(each.shader()) + " " + escape(each.detailWithOthers()));
        }
        SourceChanges changes = diff.sourceChanges();
        for (String notice : first(diff.notices())) {
            boolean isWarning = changes == null || !changes.notes().contains(notice);
            page.paragraph((isWarning ? "> ⚠️ " : "") + escape(notice));
        }
        comparison.caveats().forEach(caveat -> page.paragraph("<sub>" + escape(caveat) + "</sub>"));
        new MarkdownTables(page, comparison, rowLimit).write();
        uncompared(diff.uncompared());
        for (Remarks remarks : Remarks.of(comparison)) {
            page.fold(remarks.title() + ": " + Figures.grouped(remarks.items().size()));
            list(remarks.items(), each -> code(each.name()) + " " + escape(each.detail()));
            page.endFold();
        }
        gates(verdict);
        return page.toString();
    }

    /** The colon after its first word is our own. */
    private String outcome() {
        return escape(comparison.outcome()).replaceFirst("\\\\:", ":");
    }

    private void blame(Blame blame) {
        if (!blame.lines().isEmpty()) {
            page.paragraph("**" + blame.title() + "**");
            list(
                    blame.lines(),
                    blame.lines().size(),
                    BLAMED,
                    each -> code(each.edit().place()) + ": " + escape(each.summary()));
        }
        blame.notes().forEach(note -> page.paragraph("<sub>" + escape(note) + "</sub>"));
    }

    private void uncompared(Uncompared rest) {
        if (!rest.differs()) {
            return;
        }
        page.fold("Not compared: " + rest.counts());
        list(
                rest.newlyFailing(),
                each -> code(each.compiled().name()) + " "
                        + escape(each.failed().trouble()));
        list(rest.onlyBefore(), row -> code(row.name()) + " only before");
        list(rest.onlyAfter(), row -> code(row.name()) + " only after");
        list(rest.fixed(), each -> code(each.compiled().name()) + " newly compiling");
        page.endFold();
    }

    private void gates(Verdict verdict) {
        if (!verdict.gated() && verdict.accepted().isEmpty()) {
            return;
        }
        page.fold(verdict.accepted().isEmpty() ? "Gates" : "Gates and accepted regressions");
        list(
                verdict.gates(),
                gate -> (gate.passed() ? "✅ " : "❌ ") + code(gate.rule()) + ": " + escape(gate.finding()));
        list(
                verdict.accepted(),
                each -> "Accepted " + code(each.shaders()) + " (" + Figures.count(each.count(), "shader") + "): "
                        + escape(each.reason()));
        page.endFold();
    }

    private <T> void list(List<T> items, Function<T, String> line) {
        list(items, items.size(), rowLimit, line);
    }

    private <T> void list(List<T> items, int total, int limit, Function<T, String> line) {
        List<String> lines = new ArrayList<>(
                items.stream().limit(Math.min(limit, rowLimit)).map(line).toList());
        if (total > lines.size()) {
            lines.add("and " + Figures.grouped(total - lines.size()) + " more");
        }
        page.list(lines);
    }

    private <T> List<T> first(List<T> items) {
        return items.subList(0, Math.min(items.size(), rowLimit));
    }
}
