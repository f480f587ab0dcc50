package shaderstat.harness.runner;

import java.util.List;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageInput;

/** A stage whose size is all its content. */
record FakeStage(String label, long size) implements JobStage {
    static Job job(String name, long size) {
        return new Job("app", name, List.of(new FakeStage("fs", size)), null);
    }

    @Override
    public Fingerprint fingerprint() {
        return new Fingerprint(0, size);
    }

    @Override
    public StageInput load() {
        throw new UnsupportedOperationException("the runner never loads a stage");
    }
}
