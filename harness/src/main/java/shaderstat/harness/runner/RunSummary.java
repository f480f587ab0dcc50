package shaderstat.harness.runner;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

/** Tells the user how a run went. */
final class RunSummary {
    private static final int MAX_LISTED = 5;

    private RunSummary() {}

    /** Each run's count of each status, and the first few shaders that did not compile, unless they were just listed. */
    static void print(List<Run> runs, PrintWriter err) {
        List<String> listed = List.of();
        for (Run run : runs) {
            err.println(counts(run.info().name(), run.table()));
            List<String> failures = failures(run.table());
            if (!failures.equals(listed)) {
                failures.forEach(err::println);
            }
            listed = failures;
        }
    }

    private static String counts(String name, RunTable table) {
        StringBuilder line = new StringBuilder(name + ": " + Figures.count(table.size(), "shader"));
        for (Status status : Status.values()) {
            int count = table.count(status);
            if (count > 0 || status == Status.OK) {
                line.append(", " + Figures.grouped(count) + " " + status.label());
            }
        }
        return line.toString();
    }

    private static List<String> failures(RunTable table) {
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < table.size() && lines.size() < MAX_LISTED; row++) {
            if (table.status(row) != Status.OK) {
                String reason = table.note(row).split("\n", 2)[0];
                lines.add("  " + table.status(row).label() + ": " + table.name(row) + ": " + reason);
            }
        }
        int more = table.size() - table.count(Status.OK) - lines.size();
        if (more > 0) {
            lines.add("  and " + Figures.grouped(more) + " more");
        }
        return lines;
    }

    static void printWork(Runner.Results results, PrintWriter err) {
        err.println("Compiled " + Figures.grouped(results.compiled()) + " distinct, took "
                + Figures.grouped(results.cached()) + " from the cache.");
    }
}
