package shaderstat.reports.diff;

import java.util.ArrayList;
import java.util.List;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Status;

/**
 * The shaders that are in no total. Each list is in name order.
 *
 * @param newlyFailing compiled before, and no longer do
 * @param fixed failed before, and now compile
 */
public record Uncompared(
        List<Row> onlyBefore,
        List<Row> onlyAfter,
        List<Failure> newlyFailing,
        List<Failure> fixed,
        List<Counterparts> failingInBoth) {

    /** A shader as it compiled in one run, and as it failed in the other. */
    public record Failure(Row compiled, Row failed) {}

    /** The shaders that had figures before and have none now. */
    public List<Row> lost() {
        return compiledOf(onlyBefore, newlyFailing);
    }

    /** The shaders that have figures now and had none before. */
    public List<Row> gained() {
        return compiledOf(onlyAfter, fixed);
    }

    private static List<Row> compiledOf(List<Row> alone, List<Failure> failures) {
        List<Row> rows = new ArrayList<>();
        for (Row row : alone) {
            if (row.status() == Status.OK) {
                rows.add(row);
            }
        }
        for (Failure failure : failures) {
            rows.add(failure.compiled());
        }
        return rows;
    }

    /** Whether any shader came, went, broke or was mended. */
    public boolean differs() {
        return onlyBefore.size() + onlyAfter.size() + newlyFailing.size() + fixed.size() > 0;
    }

    /** The counts in words. The unmatched ones are always given, and the others where there are any. */
    public String counts() {
        String text = Figures.grouped(onlyBefore.size()) + " only before, " + Figures.grouped(onlyAfter.size())
                + " only after";
        return text
                + unlessNone(newlyFailing.size(), "newly failing")
                + unlessNone(fixed.size(), "newly compiling")
                + unlessNone(failingInBoth.size(), "failing in both");
    }

    private static String unlessNone(int count, String what) {
        return count == 0 ? "" : ", " + Figures.grouped(count) + " " + what;
    }
}
