package shaderstat.harness.explain;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.Comparison;
import shaderstat.reports.Example;
import shaderstat.reports.render.Text;

/** The command to type after a comparison. */
public final class NextStep {
    /** What a shell takes as it stands, beside letters and digits. */
    private static final String UNQUOTED = "_-+=.,/:@";

    private NextStep() {}

    /**
     * Lines that offer to explain the worst regression or, failing one, the most telling change. Empty if none changed.
     *
     * @param options what that command needs to find the runs
     */
    public static String after(List<Comparison> comparisons, List<String> options) {
        String fallback = "";
        for (Comparison comparison : comparisons) {
            List<Example> examples = comparison.examples();
            if (!examples.isEmpty() && examples.get(0).isRegression()) {
                return "To see why the worst regression happened:\n" + command(comparison, examples.get(0), options);
            }
            if (!examples.isEmpty() && fallback.isEmpty()) {
                fallback = "To see why a shader changed:\n" + command(comparison, examples.get(0), options);
            }
        }
        return fallback;
    }

    private static String command(Comparison comparison, Example example, List<String> options) {
        List<String> words = new ArrayList<>(List.of("shaderstat", "explain"));
        words.addAll(options);
        List<String> names = List.of(
                example.shader().name(),
                comparison.diff().before().info().name(),
                comparison.diff().after().info().name());
        if (names.stream().anyMatch(name -> name.startsWith("-"))) {
            words.add("--");
        }
        words.addAll(names);
        return "  "
                + String.join(
                        " ",
                        words.stream()
                                .map(word -> quoted(word, File.separatorChar == '\\'))
                                .toList()) + "\n";
    }

    /**
     * A shader's name is somebody else's text, and this line is meant to be pasted into a shell. Double quotes are the
     * only ones that cmd.exe knows, and serve a POSIX shell too unless the word holds what that would expand.
     */
    static String quoted(String word, boolean forWindows) {
        String printable = Text.printable(word);
        if (printable.chars().allMatch(c -> Character.isLetterOrDigit(c) || UNQUOTED.indexOf(c) >= 0)) {
            return printable;
        }
        if (forWindows) {
            // Nothing keeps cmd.exe from expanding %NAME% inside quotes.
            return '"' + printable.replace("\"", "\"\"").replace("%", "\"^%\"") + '"';
        }
        boolean expands = printable.chars().anyMatch(c -> "$`\\\"!".indexOf(c) >= 0);
        return expands ? "'" + printable.replace("'", "'\\''") + "'" : '"' + printable + '"';
    }
}
