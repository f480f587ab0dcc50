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
import shaderstat.passes.proof.CheckResult;
import shaderstat.passes.proof.RevisionCheck;
import shaderstat.stats.Status;

/**
 * Lets the runner's threads do the checking. A shader that is judged gets an {@code ok} row, whose note is empty unless
 * it describes a mismatch.
 */
final class CheckingBackend implements Backend {
    static final String REACHED = "Reached";
    static final String INSTRUCTIONS = "IrInstrs";

    private static final List<Executable.Field> FIELDS =
            List.of(new Executable.Field(REACHED, false), new Executable.Field(INSTRUCTIONS, false));

    private final BuiltinBackend compiler;
    private final RevisionCheck check;
    private final long seed;

    CheckingBackend(BuiltinSetup setup, long seed) {
        this.compiler = new BuiltinBackend(List.of(setup));
        this.check = new RevisionCheck(setup.gpu(), setup.revision());
        this.seed = seed;
    }

    @Override
    public List<Outcome> compile(Job part, List<Target> wanted) {
        CheckResult verdict = check.check(BuiltinBackend.read(part.stages().get(0)), seed);
        if (verdict instanceof CheckResult.Agrees agrees) {
            return judged("", agrees.reached(), agrees.instructions());
        }
        if (verdict instanceof CheckResult.Mismatch mismatch) {
            return judged("after " + mismatch.pass() + ", " + mismatch.how(), 0, 0);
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
