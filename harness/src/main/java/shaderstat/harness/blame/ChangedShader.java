package shaderstat.harness.blame;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.JobStage;
import shaderstat.reports.blame.SourceEdit;

/**
 * A shader on both sides, with the edits between them.
 *
 * @param files the sources that differ, its own last, as what it includes must be declared before it is used
 * @param edits those of the files in their order, and then {@code setting}
 * @param setting the edit to a manifest that changed how it is compiled
 */
record ChangedShader(
        int pair,
        JobStage before,
        JobStage after,
        List<FileDiff> files,
        List<SourceEdit> edits,
        @Nullable SourceEdit setting) {
    static ChangedShader of(int pair, JobStage before, JobStage after, List<FileDiff> changed) {
        List<FileDiff> files = new ArrayList<>(changed);
        files.removeIf(file -> file.versions.latest().isManifest());
        Collections.reverse(files);
        List<SourceEdit> edits =
                files.stream().flatMap(FileDiff::edits).distinct().collect(Collectors.toCollection(ArrayList::new));
        List<String> macros = Stream.concat(before.macros().keySet().stream(), after.macros().keySet().stream())
                .filter(name -> !Objects.equals(
                        before.macros().get(name), after.macros().get(name)))
                .toList();
        List<SourceEdit> settings = changed.stream()
                .filter(file -> file.versions.latest().isManifest() && (edits.isEmpty() || !macros.isEmpty()))
                .flatMap(FileDiff::edits)
                .toList();
        SourceEdit setting = settings.stream()
                .filter(edit -> macros.stream().anyMatch(String.join("\n", edit.diff())::contains))
                .findFirst()
                .orElse(settings.size() == 1 ? settings.get(0) : null);
        if (setting != null) {
            edits.add(setting);
        }
        return new ChangedShader(pair, before, after, files, edits, setting);
    }

    /** The texts of the files after, with only some of the edits made. */
    Map<String, String> textsWith(Set<SourceEdit> made) {
        Map<String, String> texts = new HashMap<>();
        for (FileDiff file : files) {
            if (file.versions.after() != null) {
                texts.put(file.versions.latest().name(), file.textWith(made));
            }
        }
        return texts;
    }

    /** Whether it is compiled from text, which can be edited, and not from SPIR-V that only carries its source along. */
    boolean isEditable() {
        return files.stream().allMatch(file -> file.versions.latest().input() != null);
    }
}
