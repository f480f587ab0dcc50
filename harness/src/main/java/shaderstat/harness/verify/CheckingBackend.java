package shaderstat.harness.verify;

import java.time.Duration;
import java.util.List;
import shaderstat.corpus.job.Job;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.Executable;
import shaderstat.harness.backend.Outcome;
import shaderstat.harness.backend.Target;
import shaderstat.harness.builtin.BuiltinBackend;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.builtin.StageReader;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.runner.Progress;
import shaderstat.harness.runner.Runner;
import shaderstat.passes.proof.CheckResult;
import shaderstat.passes.proof.RevisionCheck;
import shaderstat.reports.verify.Verification;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Status;

/**
 * Lets the runner's threads do the checking. A shader that is judged gets an {@code ok} row, whose note is empty unless
 * it describes a mismatch.
 */
public final class CheckingBackend implements Backend {
    private static final List<Executable.Field> FIELDS = List.of(
            new Executable.Field(Verification.REACHED, false),
            new Executable.Field(Verification.INSTRUCTIONS, false),
            new Executable.Field(Verification.RULES_APART, false));

    private final BuiltinBackend compiler;
    private final StageReader reader = new StageReader();
    private final RevisionCheck check;
    private final long seed;

    private CheckingBackend(BuiltinSetup setup, long seed) {
        this.compiler = new BuiltinBackend(List.of(setup));
        this.check = new RevisionCheck(setup.gpu(), setup.revision());
        this.seed = seed;
    }

    /** Nothing is cached: a check that is asked for again is made again. */
    public static Verification verify(List<Job> jobs, BuiltinSetup setup, long seed, int threads, Progress progress) {
        try (CheckingBackend backend = new CheckingBackend(setup, seed)) {
            Runner runner = new Runner(threads, CacheFile.none(), progress, Catalogue.standard());
            return new Verification(
                    setup.revision().name() + " on " + setup.gpuName(),
                    runner.runAll(backend, jobs).tables().get(0));
        }
    }

    @Override
    public List<Outcome> compile(Job part, List<Target> wanted) {
        CheckResult verdict = check.check(reader.read(part.stages().get(0)), seed);
        if (verdict instanceof CheckResult.Agrees agrees) {
            return judged("", agrees.reached(), agrees.instructions(), agrees.rulesApart() ? 1 : 0);
        }
        if (verdict instanceof CheckResult.Mismatch mismatch) {
            return judged("after " + mismatch.pass() + ", " + mismatch.how(), 0, 0, 0);
        }
        return List.of(Outcome.failure(Status.UNSUPPORTED, ((CheckResult.NotJudged) verdict).reason()));
    }

    private static List<Outcome> judged(String note, long... values) {
        return List.of(Outcome.ok(List.of(new Executable(Executable.SAME_STAGE, note, FIELDS, values))));
    }

    @Override
    public List<Target> targets() {
        return compiler.targets();
    }

    @Override
    public List<Job> split(Job job) {
        return compiler.split(job);
    }

    @Override
    public Duration patience() {
        return compiler.patience();
    }

    @Override
    public void close() {
        compiler.close();
    }
}
