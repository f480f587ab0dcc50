package shaderstat.harness.backend;

import java.time.Duration;
import java.util.List;
import shaderstat.corpus.job.Job;

/** A compiler, set up for one or more targets. The runner makes a run for each of them. */
public interface Backend extends AutoCloseable {
    List<Target> targets();

    /**
     * The parts of a job that are compiled apart from each other. Parts with equal {@linkplain Job#fingerprint
     * fingerprints} must give equal outcomes, as only one of them is compiled.
     */
    List<Job> split(Job job);

    /** The parts for the target of this index, where targets differ in that. */
    default List<Job> split(Job job, int target) {
        return split(job);
    }

    /**
     * An outcome for each of {@code wanted}, in order. Called from many threads at once. Whatever it throws becomes the
     * part's outcome, except a user's mistake, which ends the run.
     */
    List<Outcome> compile(Job part, List<Target> wanted);

    /** Whether statistics are shown under the compiler's own names and in its order, instead of the catalogue's. */
    default boolean keepsDriverNames() {
        return false;
    }

    /** How long the runner waits for {@link #compile}, for each target, before it gives the part up as hung. */
    Duration patience();

    /** May be called twice, and on Ctrl-C while other threads are compiling. */
    @Override
    void close();
}
