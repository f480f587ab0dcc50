package shaderstat.corpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import shaderstat.corpus.fossilize.Recording;
import shaderstat.corpus.fossilize.Recordings;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageLinks;
import shaderstat.corpus.tree.FolderTree;
import shaderstat.ir.ShaderException;

/** Jazzer's target for the Fossilize reader: any bytes give jobs or a {@link ShaderException}, and nothing else. */
public final class FozFuzzer {
    private FozFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        read(data);
        // Mutations seldom keep an entry's sizes right, so the same bytes are also tried inside sound entries.
        read(new FozBuilder(false)
                .entry(4, 1, data)
                .entry(6, 2, data)
                .compute(3, 1, "")
                .bytes());
    }

    private static void read(byte[] archive) throws IOException {
        Path file = Files.write(Files.createTempFile("fuzz", ".foz"), archive);
        try {
            Recordings recordings = new Recordings();
            recordings.add(FolderTree.around(file), "", file.getFileName().toString(), true, true);
            Recording recording = recordings.selected().get(0);
            recording.read();
            for (Job job : recording.jobs()) {
                job.fingerprint();
                if (job.recorded() != null) {
                    mayRefuse(job.recorded()::applicationInfo);
                    job.recorded().entries();
                }
                for (JobStage stage : job.stages()) {
                    StageLinks.fingerprint(stage);
                    mayRefuse(stage::load);
                }
            }
        } finally {
            Files.delete(file);
        }
    }

    private static void mayRefuse(Runnable step) {
        try {
            step.run();
        } catch (ShaderException damaged) {
            // A clear refusal is a proper outcome.
        }
    }
}
