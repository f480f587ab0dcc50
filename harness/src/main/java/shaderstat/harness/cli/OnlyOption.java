package shaderstat.harness.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shaderstat.harness.runner.ChosenShaders;
import shaderstat.reports.diff.Diff;
import shaderstat.stats.InputException;
import shaderstat.stats.source.RunSource;

/** Narrows a command to a list of shaders. */
final class OnlyOption {
    /** Two dots after a slash, or at the start, are a folder. */
    private static final Pattern TWO_RUNS = Pattern.compile("(.*?[^/\\\\])\\.\\.(.+)");

    @Option(
            names = "--only",
            paramLabel = "FILE|BEFORE..AFTER",
            description = "Take just the shaders that a file lists, or those that differ between two runs.")
    private @Nullable String only;

    /** Null if the option was not given. */
    @Nullable
    ChosenShaders chosen(CommonOptions common) throws IOException {
        if (only == null) {
            return null;
        }
        Matcher runs = TWO_RUNS.matcher(only);
        boolean isFile = new File(only).exists() || !runs.matches();
        ChosenShaders chosen =
                isFile ? ChosenShaders.read(Path.of(only)) : differing(runs.group(1), runs.group(2), common);
        if (chosen.isEmpty()) {
            throw new InputException(
                    "--only " + only + (isFile ? ": it lists no shader" : ": no shader differs between them"));
        }
        return chosen;
    }

    private static ChosenShaders differing(String before, String after, CommonOptions common) {
        List<String> gpus = RunSets.gpusToCompare(before, after, common);
        List<RunSource> sources = gpus.isEmpty()
                ? List.of(common.runs())
                : gpus.stream().map(common::runsOf).toList();
        return ChosenShaders.differing(sources.stream()
                .map(source -> source.pair(before, after))
                .map(pair -> Diff.of(pair.before(), pair.after()))
                .toList());
    }
}
