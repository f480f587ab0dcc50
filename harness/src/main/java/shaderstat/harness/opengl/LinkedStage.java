package shaderstat.harness.opengl;

import java.util.ArrayList;
import java.util.List;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageInput;

/** A loose GLSL file, whose figures depend also on the files that it is linked with. */
record LinkedStage(JobStage own, List<JobStage> partners) implements JobStage {
    /** Its own stage first. */
    List<JobStage> all() {
        List<JobStage> all = new ArrayList<>(List.of(own));
        all.addAll(partners);
        return all;
    }

    @Override
    public String label() {
        return own.label();
    }

    @Override
    public long size() {
        return all().stream().mapToLong(JobStage::size).sum();
    }

    @Override
    public Fingerprint fingerprint() {
        Hasher hasher = new Hasher();
        all().forEach(stage -> hasher.put(stage.fingerprint()));
        return hasher.finish();
    }

    @Override
    public Fingerprint content() {
        return own.content();
    }

    @Override
    public StageInput load() {
        return own.load();
    }
}
