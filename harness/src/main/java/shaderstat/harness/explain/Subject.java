package shaderstat.harness.explain;

import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.reports.diff.Row;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;

/** The shader to explain, as one run recorded it. */
record Subject(RunInfo run, Row row) {
    static Subject of(Run run, String name) {
        for (int row = 0; row < run.table().size(); row++) {
            if (run.table().name(row).equals(name)) {
                return new Subject(run.info(), new Row(run.table(), row));
            }
        }
        throw new InputException(
                name + " is not in '" + run.info().name() + "'; give the other run alone to explain it");
    }

    boolean isBuiltin() {
        return run.backend().equals(BuiltinSetup.BACKEND);
    }

    String quotedRun() {
        return "'" + run.name() + "'";
    }
}
