package shaderstat.reports.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Uncompared.Failure;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

/** Pairs the shaders that compiled in both runs, in name order, and sorts out the rest. */
final class Matching {
    final int[] beforeRows;
    final int[] afterRows;
    final Uncompared uncompared;

    Matching(RunTable before, RunTable after, Selection selection) {
        int[] matches = before.rowsIn(after);
        boolean[] openBefore = selection.rowsOf(before);
        boolean[] openAfter = selection.rowsOf(after);
        int[] pairedBefore = new int[before.size()];
        int[] pairedAfter = new int[before.size()];
        int pairs = 0;
        int failingInBoth = 0;
        for (int row = 0; row < matches.length; row++) {
            int other = matches[row];
            if (!openBefore[row] || other == RunTable.UNMATCHED) {
                continue;
            }
            boolean compiled = before.status(row) == Status.OK;
            if (compiled != (after.status(other) == Status.OK)) {
                continue;
            }
            openBefore[row] = false;
            openAfter[other] = false;
            if (compiled) {
                pairedBefore[pairs] = row;
                pairedAfter[pairs++] = other;
            } else {
                failingInBoth++;
            }
        }
        beforeRows = Arrays.copyOf(pairedBefore, pairs);
        afterRows = Arrays.copyOf(pairedAfter, pairs);
        uncompared = sortOut(rows(before, openBefore), rows(after, openAfter), failingInBoth);
    }

    private static List<Row> rows(RunTable table, boolean[] wanted) {
        List<Row> rows = new ArrayList<>();
        for (int row = 0; row < wanted.length; row++) {
            if (wanted[row]) {
                rows.add(new Row(table, row));
            }
        }
        return rows;
    }

    private static Uncompared sortOut(List<Row> before, List<Row> after, int failingInBoth) {
        List<Failure> newlyFailing = failures(before, after);
        List<Failure> fixed = failures(after, before);
        return new Uncompared(
                alone(before, newlyFailing, fixed),
                alone(after, fixed, newlyFailing),
                newlyFailing,
                fixed,
                failingInBoth);
    }

    /**
     * The compiled rows of one side whose shader failed on the other. The stages need not agree: a damaged file has
     * no known stage, and a pipeline that fails is listed by the stages that went in, not those that the driver made.
     */
    private static List<Failure> failures(List<Row> side, List<Row> otherSide) {
        Map<String, Row> failed = new HashMap<>();
        for (Row row : otherSide) {
            if (row.status() != Status.OK) {
                failed.putIfAbsent(source(row), row);
                failed.put(row.name(), row);
            }
        }
        List<Failure> failures = new ArrayList<>();
        for (Row row : failed.isEmpty() ? List.<Row>of() : side) {
            Row cause = causeOf(row, failed);
            if (cause != null && row.status() == Status.OK) {
                failures.add(new Failure(row, cause));
            }
        }
        return failures;
    }

    /** A file that cannot be read has no permutations to name after its '@', which may also be in its own name. */
    private static @Nullable Row causeOf(Row row, Map<String, Row> failed) {
        String source = source(row);
        Row cause = failed.getOrDefault(row.name(), failed.get(source));
        for (int at = source.indexOf('@'); cause == null && at >= 0; at = source.indexOf('@', at + 1)) {
            cause = failed.get(source.substring(0, at));
        }
        return cause;
    }

    /** The rows of one side that no failure accounts for. */
    private static List<Row> alone(List<Row> side, List<Failure> compiledHere, List<Failure> failedHere) {
        Set<Integer> compiled = new HashSet<>();
        for (Failure failure : compiledHere) {
            compiled.add(failure.compiled().index());
        }
        Set<String> failed = new HashSet<>();
        for (Failure failure : failedHere) {
            failed.add(source(failure.failed()));
        }
        List<Row> alone = new ArrayList<>();
        for (Row row : side) {
            if (row.status() == Status.OK ? !compiled.contains(row.index()) : !failed.contains(source(row))) {
                alone.add(row);
            }
        }
        return alone;
    }

    /** The file or pipeline that a row came from. A damaged module has no entry points to name after its '#'. */
    private static String source(Row row) {
        String shader = row.shader();
        int entry = shader.lastIndexOf('#');
        return row.app() + '\0' + (entry < 0 ? shader : shader.substring(0, entry));
    }
}
