package shaderstat.harness.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.harness.runner.FakeStage.job;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.Job;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.Condition;
import shaderstat.harness.backend.Executable;
import shaderstat.harness.backend.Outcome;
import shaderstat.harness.backend.Target;
import shaderstat.harness.cache.CacheFile;
import shaderstat.ir.ShaderException;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

class RunnerTest {
    private static final List<Job> JOBS = List.of(job("a", 1), job("b", 3), job("c", 2));

    @TempDir
    Path dir;

    private final List<Long> compiled = new CopyOnWriteArrayList<>();
    private long limit = 32;
    private Duration patience = Duration.ofMinutes(1);

    private static Outcome ok(long size) {
        var fields = List.of(new Executable.Field("Instrs", false), new Executable.Field("Latency", true));
        long[] values = {size, Double.doubleToRawLongBits(size / 2.0)};
        return Outcome.ok(List.of(new Executable(Executable.SAME_STAGE, "note é", fields, values)));
    }

    private RunTable run(List<Job> jobs, LongFunction<Outcome> compiler) {
        var target = new Target(RunInfo.Compiler.of("fake", ""), new Fingerprint(7, 7), Map.of("limit", limit));
        var backend = new Backend() {
            @Override
            public List<Target> targets() {
                return List.of(target);
            }

            @Override
            public List<Job> split(Job job) {
                return List.of(job);
            }

            @Override
            public List<Outcome> compile(Job part, List<Target> wanted) {
                compiled.add(part.size());
                return List.of(compiler.apply(part.size()));
            }

            @Override
            public Duration patience() {
                return patience;
            }

            @Override
            public void close() {}
        };
        compiled.clear();
        var progress = Progress.on(new PrintWriter(Writer.nullWriter()));
        var runner =
                new Runner(1, CacheFile.beside(dir.resolve("db"), Assertions::fail), progress, Catalogue.standard());
        return runner.runAll(backend, jobs).tables().get(0);
    }

    private static List<Status> statuses(RunTable table) {
        return IntStream.range(0, table.size()).mapToObj(table::status).toList();
    }

    @Test
    void theLargestShaderStartsFirst() {
        run(JOBS, RunnerTest::ok);
        assertThat(compiled).containsExactly(3L, 2L, 1L);
    }

    @Test
    void equalShadersCompileOnceAndKeepTheirOwnNames() {
        var twin = new Job("app", "twin", List.of(new FakeStage("rmiss2", 5)), null);
        RunTable table = run(List.of(job("a", 5), twin), RunnerTest::ok);
        assertThat(compiled).hasSize(1);
        assertThat(List.of(table.name(0), table.name(1))).containsExactly("app/a/fs", "app/twin/rmiss2");
    }

    @Test
    void aSecondRunComesWholeFromTheCache() {
        run(JOBS, RunnerTest::ok);
        RunTable table = run(JOBS, RunnerTest::ok);
        assertThat(compiled).isEmpty();
        assertThat(table.note(1)).isEqualTo("note é");
        assertThat(table.columns().stream().map(column -> column.value(1))).containsExactlyInAnyOrder(3.0, 1.5);
    }

    @Test
    void aChangedOptionRecompilesOnlyWhatItCanAffect() {
        LongFunction<Outcome> compiler = size -> ok(size).under(List.of(new Condition("limit", 10 * size, 40)));
        run(JOBS, compiler);
        limit = 20;
        run(JOBS, compiler);
        assertThat(compiled).containsExactly(3L);
    }

    @Test
    void aCrashAndAStackOverflowCostOneRowEachAndAreNotCached() {
        LongFunction<Outcome> compiler = size -> {
            if (size == 2) {
                throw new IllegalStateException("planted");
            }
            if (size == 3) {
                throw new StackOverflowError();
            }
            return ok(size);
        };
        run(JOBS, compiler);
        RunTable table = run(JOBS, compiler);
        assertThat(statuses(table)).containsExactly(Status.OK, Status.FAILED, Status.FAILED);
        assertThat(table.note(1)).contains("stack");
        assertThat(table.note(2)).contains("planted");
        assertThat(compiled).containsExactly(3L, 2L);
    }

    @Test
    void anInvalidShaderIsCachedButATimeOutIsNot() {
        LongFunction<Outcome> compiler = size -> {
            throw new ShaderException(size == 1 ? ShaderException.Kind.TIMEOUT : ShaderException.Kind.INVALID, "why");
        };
        run(JOBS, compiler);
        assertThat(statuses(run(JOBS, compiler))).containsExactly(Status.TIMEOUT, Status.INVALID, Status.INVALID);
        assertThat(compiled).containsExactly(1L);
    }

    @Test
    void aShaderThatRanOutOfMemoryIsTriedOnceMoreAlone() {
        RunTable table = run(JOBS, size -> {
            if (size == 3 || compiled.size() == 2) {
                throw new OutOfMemoryError();
            }
            return ok(size);
        });
        assertThat(compiled).containsExactly(3L, 2L, 1L, 3L, 2L);
        assertThat(statuses(table)).containsExactly(Status.OK, Status.FAILED, Status.OK);
    }

    @Test
    void aHungCompileCostsOneRow() {
        var never = new Semaphore(0);
        patience = Duration.ofMillis(600);
        RunTable table = run(JOBS, size -> {
            never.acquireUninterruptibly(size == 3 ? 1 : 0);
            return ok(size);
        });
        never.release();
        assertThat(statuses(table)).containsExactly(Status.OK, Status.TIMEOUT, Status.OK);
    }

    @Test
    void aRunThatEndsEarlyKeepsItsFinishedWork() {
        assertThatThrownBy(() -> run(JOBS, size -> {
                    if (size == 2) {
                        throw new InputException("no driver");
                    }
                    return ok(size);
                }))
                .hasMessage("no driver");
        run(JOBS, RunnerTest::ok);
        assertThat(compiled).containsExactly(2L, 1L);
    }

    @Test
    void theProgressBarGivesTheRateAndTheTimeLeftBySize() {
        var screen = new StringWriter();
        long[] now = {0};
        var progress = new Progress(new PrintWriter(screen), () -> now[0]);
        List<Task> tasks = List.of(
                new Task(job("a", 299), Fingerprint.of("a"), 1), new Task(job("b", 99), Fingerprint.of("b"), 1));
        progress.start(tasks);
        progress.done(tasks.get(1));
        now[0] = 500_000_000;
        progress.show();
        assertThat(screen.toString()).endsWith("[######                  ] 1/2, 2/s, 0:02 left");
    }
}
