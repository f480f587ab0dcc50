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

/** The shaders that compiled in both runs, in the order of their names after, and the rest sorted by kind. */
final class Matching {
    final int[] beforeRows;
    final int[] afterRows;
    final List<Counterparts> renamed;
    final Uncompared uncompared;

    private Matching(int[] beforeRows, int[] afterRows, List<Counterparts> renamed, Uncompared uncompared) {
        this.beforeRows = beforeRows;
        this.afterRows = afterRows;
        this.renamed = renamed;
        this.uncompared = uncompared;
    }

    /** A pair is selected by either of its names, so that moving a shader does not take it out of a gate's sight. */
    static Matching of(RunTable before, RunTable after, Pairing pairing, Selection selection) {
        boolean[] openBefore = selection.rowsOf(before);
        boolean[] openAfter = selection.rowsOf(after);
        int[] pairedBefore = new int[after.size()];
        int[] pairedAfter = new int[after.size()];
        int pairs = 0;
        List<Counterparts> renamed = new ArrayList<>();
        List<Counterparts> failingInBoth = new ArrayList<>();
        Map<Row, Row> failedPartners = new HashMap<>();
        for (int row = 0; row < after.size(); row++) {
            int old = pairing.rowBefore(row);
            if (old == RunTable.UNMATCHED || !(openBefore[old] || openAfter[row])) {
                continue;
            }
            boolean compiledBefore = before.status(old) == Status.OK;
            boolean compiledAfter = after.status(row) == Status.OK;
            if (pairing.isRenamed(row)) {
                renamed.add(new Counterparts(new Row(before, old), new Row(after, row)));
            }
            openBefore[old] = compiledBefore != compiledAfter;
            openAfter[row] = compiledBefore != compiledAfter;
            if (compiledBefore && compiledAfter) {
                pairedBefore[pairs] = old;
                pairedAfter[pairs++] = row;
            } else if (compiledBefore) {
                failedPartners.put(new Row(before, old), new Row(after, row));
            } else if (compiledAfter) {
                failedPartners.put(new Row(after, row), new Row(before, old));
            } else {
                failingInBoth.add(new Counterparts(new Row(before, old), new Row(after, row)));
            }
        }
        Uncompared rest = sortOut(rows(before, openBefore), rows(after, openAfter), failedPartners, failingInBoth);
        return new Matching(Arrays.copyOf(pairedBefore, pairs), Arrays.copyOf(pairedAfter, pairs), renamed, rest);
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

    private static Uncompared sortOut(
            List<Row> before, List<Row> after, Map<Row, Row> failedPartners, List<Counterparts> failingInBoth) {
        List<Failure> newlyFailing = failures(before, after, failedPartners);
        List<Failure> fixed = failures(after, before, failedPartners);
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
    private static List<Failure> failures(List<Row> side, List<Row> otherSide, Map<Row, Row> failedPartners) {
        Map<String, Row> failed = new HashMap<>();
        for (Row row : otherSide) {
            if (row.status() != Status.OK) {
                failed.putIfAbsent(source(row), row);
            }
        }
        List<Failure> failures = new ArrayList<>();
        for (Row row : failed.isEmpty() ? List.<Row>of() : side) {
            Row cause = failedPartners.containsKey(row) ? failedPartners.get(row) : causeOf(row, failed);
            if (cause != null && row.status() == Status.OK) {
                failures.add(new Failure(row, cause));
            }
        }
        return failures;
    }

    /** A file that cannot be read has no permutations to name after its '@', which may also be in its own name. */
    private static @Nullable Row causeOf(Row row, Map<String, Row> failed) {
        String source = source(row);
        Row cause = failed.get(source);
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
