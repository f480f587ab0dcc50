package shaderstat.harness.runner;

import java.io.PrintWriter;
import shaderstat.reports.number.Figures;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

/** Tells the user how a run went. */
final class Tally {
    private static final int MAX_LISTED = 5;

    private Tally() {}

    /** The count of each status, and the first few shaders that did not compile, with their reasons. */
    static void print(String name, RunTable table, PrintWriter err) {
        int ok = table.count(Status.OK);
        StringBuilder line = new StringBuilder(name + ": " + Figures.count(table.size(), "shader"));
        for (Status status : Status.values()) {
            int count = table.count(status);
            if (count > 0 || status == Status.OK) {
                line.append(", " + Figures.grouped(count) + " " + status.label());
            }
        }
        err.println(line);
        int listed = 0;
        for (int row = 0; row < table.size() && listed < MAX_LISTED; row++) {
            if (table.status(row) != Status.OK) {
                String reason = table.note(row).lines().findFirst().orElse("");
                err.println("  " + table.status(row).label() + ": " + table.name(row) + ": " + reason);
                listed++;
            }
        }
        if (table.size() - ok > listed) {
            err.println("  and " + Figures.grouped(table.size() - ok - listed) + " more, which 'shaderstat export' lists");
        }
    }

    static void printWork(Runner.Results results, PrintWriter err) {
        err.println("Compiled " + Figures.grouped(results.compiled()) + " distinct, took "
                + Figures.grouped(results.cached()) + " from the cache.");
    }
}
