package shaderstat.corpus.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.ir.ShaderException;

/**
 * What a back end is given: a loose shader, loose stages that are linked into one program, or a recorded pipeline. A
 * damaged file is a job too, with a stage that refuses to load.
 *
 * @param stages none for a pipeline that only links libraries or is a library without shaders
 * @param recorded the pipeline's state, if it came from an archive
 */
public record Job(
        String app,
        String shader,
        List<JobStage> stages,
        @Nullable RecordedPipeline recorded,
        Partners partners) {
    /** Finds the loose GLSL files that make a program with a job's own. Only a back end that links them asks. */
    public interface Partners {
        Partners NONE = List::of;

        List<JobStage> find();
    }

    public Job(String app, String shader, List<JobStage> stages, @Nullable RecordedPipeline recorded) {
        this(app, shader, stages, recorded, Partners.NONE);
    }

    /** The app and the shader, without a stage. */
    public String name() {
        return app + "/" + shader;
    }

    /** As reports name one of its stages. */
    public String nameOf(JobStage stage) {
        return name() + "/" + stage.label();
    }

    /** The defines and constants that end its name, from the {@code @} on; or empty. */
    public String permutation() {
        int at = shader.lastIndexOf('@');
        return at < 0 ? "" : shader.substring(at);
    }

    /** The name that all the permutations of one entry point share. */
    public String entryPointName() {
        String name = name();
        return name.substring(0, name.length() - permutation().length()) + "/"
                + stages.get(0).label();
    }

    /** Roughly the bytes of SPIR-V, for starting the largest first and for balancing shards. */
    public long size() {
        long size = 0;
        for (JobStage stage : stages) {
            size += stage.size();
        }
        return size;
    }

    /** Covers the stages and the recorded state, not the names. A back end that ignores state uses the stages' own. */
    public Fingerprint fingerprint() {
        if (recorded != null) {
            return recorded.fingerprint();
        }
        if (stages.size() == 1) {
            return StageLinks.fingerprint(stages.get(0));
        }
        Hasher hasher = new Hasher();
        for (JobStage stage : stages) {
            hasher.put(stage.fingerprint());
        }
        return hasher.finish();
    }

    /** A loose shader with more of its specialization constants set, and named after them. */
    public Job withConstants(Map<String, Object> values) {
        StringJoiner name = new StringJoiner(",", shader + (shader.contains("@") ? "," : "@"), "");
        values.forEach((constant, value) -> name.add(constant + "=" + value));
        return new Job(
                app,
                name.toString(),
                stages.stream().map(stage -> stage.withConstants(values)).toList(),
                null);
    }

    /** A loose shader with the texts of some of its files replaced, by name. */
    public Job withEdits(Map<String, String> texts) {
        return new Job(
                app,
                shader,
                stages.stream().map(stage -> stage.withEdits(texts)).toList(),
                null);
    }

    /** Whether each stage can be read. A source is compiled to find out. */
    public boolean loads() {
        try {
            stages.forEach(JobStage::load);
            return true;
        } catch (ShaderException e) {
            return false;
        }
    }

    /** A job for each stage, for a compiler that takes one at a time. Each keeps its {@link JobStage#links}. */
    public List<Job> unlinked() {
        List<Job> jobs = new ArrayList<>(stages.size());
        for (JobStage stage : stages) {
            jobs.add(new Job(app, shader, List.of(stage), null));
        }
        return jobs;
    }
}
