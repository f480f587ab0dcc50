package shaderstat.harness.builtin;

import java.util.List;
import java.util.function.ObjIntConsumer;
import shaderstat.corpus.job.Job;
import shaderstat.harness.runner.Runner;
import shaderstat.passes.revision.Revision;
import shaderstat.stats.RunTable;

/** Compiles a corpus under many revisions. Those compiled together share passes, but each needs a table in memory. */
public final class Batches {
    private static final int SIZE = 16;

    private Batches() {}

    /** Passes on each revision's table, in order, with its place in the list. */
    public static void compile(
            Runner runner,
            BuiltinSetup setup,
            List<Revision> revisions,
            List<Job> jobs,
            ObjIntConsumer<RunTable> tables) {
        int done = 0;
        while (done < revisions.size()) {
            List<BuiltinSetup> setups =
                    revisions.stream().skip(done).limit(SIZE).map(setup::with).toList();
            for (RunTable table :
                    runner.runAll(new BuiltinBackend(setups), jobs).tables()) {
                tables.accept(table, done++);
            }
        }
    }
}
