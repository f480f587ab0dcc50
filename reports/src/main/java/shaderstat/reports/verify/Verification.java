package shaderstat.reports.verify;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Column;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

/**
 * What checking one revision for one GPU has found in a corpus.
 *
 * @param title the revision and the GPU
 * @param table a row is OK if it was judged, and then has a note if there was a mismatch
 */
public record Verification(String title, RunTable table) {
    /** The statistics of a checked shader: how many instructions it has, and how many of them the check ran. */
    public static final String INSTRUCTIONS = "IrInstrs";

    public static final String REACHED = "Reached";

    /** 1 for a shader that agrees only with the inexact rules off. */
    public static final String RULES_APART = "RulesApart";

    public boolean foundMismatch() {
        return mismatches().length > 0;
    }

    /** Whether a pass, or the check itself, broke down on some shader. */
    public boolean crashed() {
        return table.count(Status.FAILED) > 0;
    }

    public boolean judgedNothing() {
        return table.count(Status.OK) == 0;
    }

    /** Of the shaders that were not judged it names all, or else one for each reason. */
    public void print(PrintWriter out, boolean listAll) {
        int[] mismatches = mismatches();
        for (int row : mismatches) {
            out.println("mismatch: " + table.name(row) + ": " + table.note(row));
        }
        int judged = table.count(Status.OK);
        out.println(title + ": judged " + judged + " of " + table.size() + " shaders" + share(judged, table.size())
                + ", " + mismatches.length + (mismatches.length == 1 ? " mismatch" : " mismatches"));
        long instructions = sumOverAgreeing(INSTRUCTIONS);
        if (instructions > 0) {
            long reached = sumOverAgreeing(REACHED);
            out.println("The runs that agree executed " + reached + " of their shaders' " + instructions
                    + " instructions" + share(reached, instructions) + ".");
        }
        long apart = sumOverAgreeing(RULES_APART);
        if (apart > 0) {
            out.println("In " + apart + " of them an inexact rule changed a result: they were run with those rules off,"
                    + " and each such rule was checked alone.");
        }
        if (judged < table.size()) {
            out.println("Not judged: " + (table.size() - judged));
        }
        Map<String, List<String>> byReason = new TreeMap<>();
        rows(false).forEach(row -> byReason.computeIfAbsent(table.note(row), reason -> new ArrayList<>())
                .add(table.name(row)));
        byReason.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getValue().size()))
                .forEach(entry -> printReason(out, entry.getKey(), entry.getValue(), listAll));
    }

    private IntStream rows(boolean judged) {
        return IntStream.range(0, table.size()).filter(row -> (table.status(row) == Status.OK) == judged);
    }

    private int[] mismatches() {
        return rows(true).filter(row -> !table.note(row).isEmpty()).toArray();
    }

    private long sumOverAgreeing(String statistic) {
        Column column = table.column(Catalogue.standard().statistic(statistic));
        return column == null
                ? 0
                : (long) rows(true)
                        .filter(row -> table.note(row).isEmpty())
                        .mapToDouble(column::value)
                        .sum();
    }

    private static void printReason(PrintWriter out, String reason, List<String> names, boolean listAll) {
        out.println(String.format(Locale.ROOT, "%6d  %s", names.size(), reason));
        for (String name : listAll ? names : names.subList(0, 1)) {
            out.println("          " + name + (listAll || names.size() == 1 ? "" : ", ..."));
        }
    }

    /** Rounded down, so that 100% means all. */
    private static String share(long part, long whole) {
        return whole == 0 ? "" : " (" + Math.floor(1000.0 * part / whole) / 10 + "%)";
    }
}
