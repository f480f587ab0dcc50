package shaderstat.harness.backend;

import java.util.function.Supplier;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.reports.diff.Row;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;

/**
 * The shader to explain, as one run recorded it.
 *
 * @param job finds it in the corpus again, or throws {@link InputException}
 * @param sameSource whether the corpus is as the run saw it
 */
public record Subject(RunInfo run, Row row, Supplier<Job> job, boolean sameSource) {
    public JobStage stage() {
        return job.get().stages().stream()
                .filter(stage -> stage.label().equals(row.stage()))
                .findFirst()
                .orElseThrow(() -> gone(run, row));
    }

    public String quotedRun() {
        return "'" + run.name() + "'";
    }

    public static InputException gone(RunInfo run, Row row) {
        return new InputException(row.name() + " is no longer in "
                + String.join(", ", run.corpus().paths()) + ", where '" + run.name() + "' found it");
    }
}
