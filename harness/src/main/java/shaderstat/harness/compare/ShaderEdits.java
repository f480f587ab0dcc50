package shaderstat.harness.compare;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobIndex;
import shaderstat.corpus.job.JobStage;
import shaderstat.reports.diff.Counterparts;
import shaderstat.reports.diff.Pairing;
import shaderstat.reports.diff.Row;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.edit.CodeText;
import shaderstat.stats.edit.FileVersions;
import shaderstat.stats.name.PathNames;
import shaderstat.stats.source.RunPair;

/** Tells which shaders were edited. It goes by the files that were read, and so trusts neither git nor a clock. */
final class ShaderEdits {
    /** A loose shader that compiles on both sides, from code that differs. */
    record Edit(Job before, Job after) {}

    private final JobIndex jobsBefore;
    private final JobIndex jobsAfter;
    private final Predicate<String> fileDiffers;
    private final Map<List<Fingerprint>, Boolean> sameCode = new HashMap<>();

    /** @param fileDiffers asked, by its own name, of a file that the scan could not read, such as a damaged archive */
    ShaderEdits(List<Job> before, List<Job> after, Predicate<String> fileDiffers) {
        this.fileDiffers = fileDiffers;
        jobsBefore = new JobIndex(before);
        jobsAfter = new JobIndex(after);
    }

    @Nullable
    Job jobBefore(Row row) {
        return job(jobsBefore, row);
    }

    @Nullable
    Job jobAfter(Row row) {
        return job(jobsAfter, row);
    }

    /** A driver names stages in its own way, so the stage only decides between jobs of one name. */
    private static @Nullable Job job(JobIndex jobs, Row row) {
        List<Job> named = jobs.named(row.app(), row.shader()).stream()
                .filter(job -> job.recorded() == null)
                .toList();
        return named.stream()
                .filter(job ->
                        job.stages().stream().anyMatch(stage -> stage.label().equals(row.stage())))
                .findFirst()
                .orElse(named.isEmpty() ? null : named.get(0));
    }

    /** The edits that at least one GPU measured. */
    List<Edit> measured(List<RunPair> pairs, FileVersions versions) {
        Map<String, Edit> edits = new LinkedHashMap<>();
        for (RunPair pair : pairs) {
            RunTable before = pair.before().table();
            RunTable after = pair.after().table();
            Pairing pairing = Pairing.of(pair.before(), pair.after(), versions);
            for (int row = 0; row < after.size(); row++) {
                int old = pairing.rowBefore(row);
                if (old != RunTable.UNMATCHED
                        && before.fingerprint(old) != after.fingerprint(row)
                        && before.status(old) == Status.OK
                        && after.status(row) == Status.OK) {
                    Job was = jobBefore(new Row(before, old));
                    Job is = jobAfter(new Row(after, row));
                    if (was != null && is != null && differ(was, is)) {
                        edits.putIfAbsent(is.nameOf(is.stages().get(0)), new Edit(was, is));
                    }
                }
            }
        }
        return List.copyOf(edits.values());
    }

    /** The loose shaders that have no former self. */
    List<Job> added(RunPair pair, FileVersions versions) {
        RunTable after = pair.after().table();
        Pairing pairing = Pairing.of(pair.before(), pair.after(), versions);
        return IntStream.range(0, after.size())
                .filter(row -> pairing.rowBefore(row) == RunTable.UNMATCHED)
                .mapToObj(row -> jobAfter(new Row(after, row)))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** A row without a job is a variant, which only an edited shader has, or a pipeline, whose name is its content. */
    boolean isEdited(Counterparts shader) {
        Job before = jobBefore(shader.before());
        Job after = jobAfter(shader.after());
        return (before == null || after == null) ? !shader.after().isPipeline() : differ(before, after);
    }

    private boolean differ(Job before, Job after) {
        if (after.stages().stream().allMatch(stage -> stage.files().isEmpty())) {
            return fileDiffers.test(PathNames.fileNameOf(after.shader()));
        }
        if (before.stages().size() != after.stages().size()
                || !before.permutation().equals(after.permutation())) {
            return true;
        }
        for (int i = 0; i < after.stages().size(); i++) {
            if (differ(before.stages().get(i), after.stages().get(i))) {
                return true;
            }
        }
        return false;
    }

    private boolean differ(JobStage before, JobStage after) {
        List<InputFile> was = code(before);
        List<InputFile> is = code(after);
        if (was.size() != is.size() || !before.macros().equals(after.macros())) {
            return true;
        }
        boolean sameBytes = true;
        for (int i = 0; i < is.size(); i++) {
            if (!isSameCode(was.get(i), is.get(i)) && !differsOnlyInPaths(was, is, i)) {
                return true;
            }
            sameBytes &= was.get(i).content().equals(is.get(i).content());
        }
        return sameBytes && !before.content().equals(after.content());
    }

    /** Where an included file has moved, only its own text tells whether the shader changed. */
    private static boolean differsOnlyInPaths(List<InputFile> was, List<InputFile> is, int index) {
        return was.size() > 1 && CodeText.sameCode(withoutPaths(was, index), withoutPaths(is, index));
    }

    /** With the place of each included file among the shader's own for its path. */
    private static String withoutPaths(List<InputFile> files, int index) {
        List<String> names =
                files.stream().map(file -> PathNames.fileNameOf(file.name())).toList();
        String text = files.get(index).text();
        for (String written : CodeText.includes(text)) {
            String name = PathNames.fileNameOf(written);
            if (Collections.frequency(names, name) == 1) {
                text = text.replace('"' + written + '"', "\"" + names.indexOf(name) + '"');
            }
        }
        return text;
    }

    /** A stage's own file and its includes. */
    static List<InputFile> code(JobStage stage) {
        return stage.files().stream()
                .filter(file -> file.role() != InputFile.Role.MANIFEST)
                .toList();
    }

    boolean isSameCode(InputFile before, InputFile after) {
        return before.content().equals(after.content())
                || sameCode.computeIfAbsent(
                        List.of(before.content(), after.content()),
                        unused -> CodeText.sameCode(before.text(), after.text()));
    }
}
