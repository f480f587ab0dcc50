package shaderstat.reports.blame;

import java.util.List;

/**
 * The changed lines that moved a statistic.
 *
 * @param lines the most harmful first, and the most helpful last
 * @param notes how far the split between the lines can be trusted, a sentence each
 */
public record Blame(List<BlamedLines> lines, List<BrokenLine> errors, List<String> notes) {
    public static final Blame NONE = new Blame(List.of(), List.of(), List.of());

    /** A compiler's error in shaders that were added or compiled before, at a path from the top of the repository. */
    public record BrokenLine(String path, int line, String message, int shaders) {}

    public static Blame none(String reason) {
        return new Blame(List.of(), List.of(), List.of("No line is blamed, as " + reason + "."));
    }

    /** The lines that made something worse. */
    public List<BlamedLines> costly() {
        return lines.stream().filter(BlamedLines::isCostly).toList();
    }

    public String title() {
        return costly().isEmpty() ? "What the changed lines save" : "What the changed lines cost";
    }
}
