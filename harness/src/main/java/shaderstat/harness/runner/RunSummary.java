package shaderstat.harness.runner;

import java.io.PrintWriter;
import java.util.List;
import shaderstat.reports.failure.FailureCauses;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

/** Tells the user how a run went. */
final class RunSummary {
    private RunSummary() {}

    /** Each run's count of each status, and why shaders did not compile, unless that was just said. */
    static void print(List<Run> runs, PrintWriter err) {
        List<String> listed = List.of();
        for (Run run : runs) {
            err.println(counts(run.info().name(), run.table()));
            List<String> failures =
                    run.table().count(Status.OK) == run.table().size() ? List.of() : FailureCauses.lines(run.table());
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

    static void printWork(Runner.Results results, PrintWriter err) {
        err.println("Compiled " + Figures.grouped(results.compiled()) + " distinct, took "
                + Figures.grouped(results.cached()) + " from the cache.");
    }
}
