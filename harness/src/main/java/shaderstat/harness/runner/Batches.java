package shaderstat.harness.runner;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import shaderstat.corpus.job.Job;
import shaderstat.harness.backend.Backend;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunTable;

/**
 * Compiles a corpus in many ways, a few at a time.
 *
 * @param size how many are compiled together
 * @param open a back end with a target for each of these ways
 */
public record Batches<T>(int size, Function<List<T>, Backend> open) {
    /** Revisions that are compiled together share passes, but each needs a table in memory. */
    public static final int OF_REVISIONS = 16;

    /** Each setting of a driver has child processes of its own. */
    public static final int OF_DRIVERS = 2;

    /** Passes on each way's run, in order, with its place in the list. */
    public void compile(Runner runner, List<T> ways, List<Job> jobs, ObjIntConsumer<Run> runs) {
        int done = 0;
        while (done < ways.size()) {
            try (Backend backend = open.apply(ways.subList(done, Math.min(done + size, ways.size())))) {
                List<RunTable> tables = runner.runAll(backend, jobs).tables();
                for (int i = 0; i < tables.size(); i++) {
                    RunInfo.Compiler compiler = backend.targets().get(i).description();
                    RunInfo info =
                            RunInfo.of("", Instant.EPOCH, compiler.backend()).withCompiler(compiler);
                    runs.accept(new Run(info, tables.get(i)), done++);
                }
            }
        }
    }
}
