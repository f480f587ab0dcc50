package shaderstat.harness.verify;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import shaderstat.corpus.job.Job;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.runner.Progress;
import shaderstat.harness.runner.Runner;
import shaderstat.stats.Catalogue;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

/** What checking one revision for one GPU has found in a corpus. */
public final class Verification {
    private final BuiltinSetup setup;
    private final int shaders;
    private final List<String> mismatches = new ArrayList<>();

    /** The names of the shaders that were not judged, by reason. */
    private final Map<String, List<String>> notJudged = new TreeMap<>();

    private final int judged;
    private final int crashed;
    private double reached;
    private double instructions;

    private Verification(BuiltinSetup setup, RunTable table) {
        this.setup = setup;
        shaders = table.size();
        judged = table.count(Status.OK);
        crashed = table.count(Status.FAILED);
        for (int row = 0; row < shaders; row++) {
            if (table.status(row) != Status.OK) {
                notJudged
                        .computeIfAbsent(table.note(row), reason -> new ArrayList<>())
                        .add(table.name(row));
            } else if (table.note(row).isEmpty()) {
                reached += value(table, CheckingBackend.REACHED, row);
                instructions += value(table, CheckingBackend.INSTRUCTIONS, row);
            } else {
                mismatches.add(table.name(row) + ": " + table.note(row));
            }
        }
    }

    private static double value(RunTable table, String statistic, int row) {
        return Objects.requireNonNull(table.column(Catalogue.standard().statistic(statistic)))
                .value(row);
    }

    /** Nothing is cached: a check that is asked for again is made again. */
    public static Verification of(List<Job> jobs, BuiltinSetup setup, long seed, int threads, Progress progress) {
        try (CheckingBackend backend = new CheckingBackend(setup, seed)) {
            Runner runner = new Runner(threads, CacheFile.none(), progress, Catalogue.standard());
            return new Verification(setup, runner.runAll(backend, jobs).tables().get(0));
        }
    }

    public boolean foundMismatch() {
        return !mismatches.isEmpty();
    }

    /** Whether a pass, or the check itself, broke down on some shader. */
    public boolean crashed() {
        return crashed > 0;
    }

    public boolean judgedNothing() {
        return judged == 0;
    }

    /** Of the shaders that were not judged it names all, or else one for each reason. */
    public void print(PrintWriter out, boolean listAll) {
        mismatches.forEach(mismatch -> out.println("mismatch: " + mismatch));
        out.println(setup.revision().name() + " on " + setup.gpuName() + ": judged " + judged + " of " + shaders
                + " shaders" + share(judged, shaders) + ", " + mismatches.size()
                + (mismatches.size() == 1 ? " mismatch" : " mismatches"));
        if (instructions > 0) {
            out.println("The runs that agree executed " + (long) reached + " of their shaders' " + (long) instructions
                    + " instructions" + share(reached, instructions) + ".");
        }
        if (!notJudged.isEmpty()) {
            out.println("Not judged: " + (shaders - judged));
        }
        notJudged.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getValue().size()))
                .forEach(entry -> printReason(out, entry.getKey(), entry.getValue(), listAll));
    }

    private static void printReason(PrintWriter out, String reason, List<String> names, boolean listAll) {
        out.println(String.format(Locale.ROOT, "%6d  %s", names.size(), reason));
        for (String name : listAll ? names : names.subList(0, 1)) {
            out.println("          " + name + (listAll || names.size() == 1 ? "" : ", ..."));
        }
    }

    /** Rounded down, so that 100% means all. */
    private static String share(double part, double whole) {
        return whole == 0 ? "" : " (" + Math.floor(1000 * part / whole) / 10 + "%)";
    }
}
