package shaderstat.harness.series;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.Corpus;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.registry.BackendRequest.Side;
import shaderstat.harness.runner.ChosenShaders;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.TableBuilder;

/**
 * A commit's runs, one for each GPU.
 *
 * @param files null unless its shaders and its compiler can still be had once the next commit is built
 */
record MeasuredCommit(
        Commit commit, List<Run> runs, @Nullable Kept files) implements AutoCloseable {
    record Kept(CorpusSource source, Corpus corpus, Side side) {}

    /** The same, with the rows of {@code base} for the shaders that were not chosen. */
    MeasuredCommit completedFrom(MeasuredCommit base, ChosenShaders chosen) {
        List<Run> whole = new ArrayList<>();
        for (Run run : runs) {
            RunTable others = base.runs.get(whole.size()).table();
            int[] measured = others.rowsIn(run.table());
            RunTable kept = new TableBuilder()
                    .addAll(others, row -> measured[row] == RunTable.UNMATCHED)
                    .build();
            whole.add(new Run(
                    run.info(),
                    new TableBuilder()
                            .addAll(chosen.othersOf(kept))
                            .addAll(run.table())
                            .build()));
        }
        return new MeasuredCommit(commit, whole, files);
    }

    @Override
    public void close() {
        if (files != null) {
            files.corpus.close();
        }
    }
}
