package shaderstat.corpus.loose;

import java.util.List;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.BrokenStage;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageInput;

/** A loose file whose fault was plain when it was scanned, with the files that were read until then. */
record BrokenFile(BrokenStage fault, List<InputFile> files) implements JobStage {
    @Override
    public String label() {
        return fault.label();
    }

    @Override
    public long size() {
        return 0;
    }

    @Override
    public Fingerprint fingerprint() {
        Hasher hasher = new Hasher().put(fault.fingerprint());
        for (InputFile file : files) {
            if (file.role() != InputFile.Role.MANIFEST) {
                hasher.put(file.content());
            }
        }
        return hasher.finish();
    }

    @Override
    public StageInput load() {
        return fault.load();
    }
}
