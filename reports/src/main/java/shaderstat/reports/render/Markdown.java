package shaderstat.reports.render;

import java.util.Collections;
import java.util.List;

/** Markdown being put together, as GitHub and GitLab read it. What came from a user goes through an escape. */
final class Markdown {
    private static final int LONGEST_TEXT = 240;
    /** Markup, and what the forges turn into mentions, references and emoji. */
    private static final String SPECIAL = "\\`*_[]<>&|~$#!@:";

    private final StringBuilder text = new StringBuilder();

    Markdown paragraph(String markdown) {
        text.append(markdown).append("\n\n");
        return this;
    }

    Markdown list(List<String> items) {
        return items.isEmpty() ? this : paragraph("- " + String.join("\n- ", items));
    }

    /** A table whose first column is names and whose others are figures. */
    Markdown table(List<String> headings, List<List<String>> rows) {
        row(headings);
        text.append("|:--|")
                .append(String.join("", Collections.nCopies(headings.size() - 1, "--:|")))
                .append('\n');
        rows.forEach(this::row);
        text.append('\n');
        return this;
    }

    private void row(List<String> cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    /** Starts a part that is closed until the reader opens it. The title is our own text. */
    Markdown fold(String title) {
        return paragraph("<details><summary>" + title + "</summary>");
    }

    Markdown endFold() {
        return paragraph("</details>");
    }

    @Override
    public String toString() {
        return text.toString();
    }

    static String escape(String words) {
        StringBuilder escaped = new StringBuilder();
        for (char c : shortened(words).replace(" -> ", " → ").toCharArray()) {
            escaped.append(SPECIAL.indexOf(c) >= 0 ? "\\" : "").append(c);
            // GitHub looks for mentions after it has undone the escapes, so the word itself must be broken.
            escaped.append(c == '@' ? "&#8203;" : "");
        }
        return escaped.toString();
    }

    /** A name as code, which nothing in it can end. */
    static String code(String name) {
        String shown = shortened(name);
        String fence = "`";
        while (shown.contains(fence)) {
            fence += "`";
        }
        String gap = fence.length() > 1 || shown.isEmpty() ? " " : "";
        return fence + gap + shown + gap + fence;
    }

    /** A name as code in a table, where a bar ends the cell even inside code. */
    static String codeCell(String name) {
        return code(name).replace("|", "\\|");
    }

    private static String shortened(String words) {
        String shown = Text.printable(words);
        if (shown.codePointCount(0, shown.length()) <= LONGEST_TEXT) {
            return shown;
        }
        return shown.substring(0, shown.offsetByCodePoints(0, LONGEST_TEXT / 2)) + "…"
                + shown.substring(shown.offsetByCodePoints(shown.length(), -LONGEST_TEXT / 2));
    }
}
