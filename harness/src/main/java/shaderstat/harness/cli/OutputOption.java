package shaderstat.harness.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.source.FileKind;
import shaderstat.reports.render.OutputFile;
import shaderstat.stats.InputException;

/** Where a command's result goes: standard output, or the file of {@code -o}. */
final class OutputOption {
    /** No result has one of these extensions, and settings and the parts of shaders do. */
    private static final Set<String> INPUTS = Set.of("toml", "h", "hh", "hpp", "inc", "inl");

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to this file. A failed command leaves it as it was.")
    private @Nullable Path output;

    /** Null for standard output, which {@code -} also names. */
    @Nullable
    Path file() {
        return output == null || output.toString().equals("-") ? null : output;
    }

    /** Refuses to write over a shader, a file of settings, the database, or any other file that the command names. */
    void protectInputs(CommonOptions common) throws IOException {
        Path file = file();
        if (file == null || !Files.isRegularFile(file)) {
            return;
        }
        String name = file.toRealPath().toString();
        if (FileKind.of(name) != FileKind.OTHER || INPUTS.contains(FileKind.extension(name))) {
            throw refusal();
        }
        protect(common.db());
        for (ArgSpec given : spec.commandLine().getParseResult().matchedArgs()) {
            if (!given.equals(spec.findOption("--output"))) {
                for (String value : given.originalStringValues()) {
                    // A file may follow a name, as in dxc=PATH, or be either end of BEFORE..AFTER.
                    for (String part : (value + "=" + value.replace("..", "=")).split("=", -1)) {
                        if (new File(part).isFile()) {
                            protect(Path.of(part));
                        }
                    }
                }
            }
        }
    }

    /** Refuses to write over a file that a shader reads, whatever it is called. */
    void protect(Corpus corpus) throws IOException {
        Path file = file();
        if (file != null && Files.isRegularFile(file)) {
            Set<InputFile> read = new HashSet<>();
            corpus.jobs().forEach(job -> job.stages().forEach(stage -> read.addAll(stage.files())));
            for (Path input :
                    read.stream().flatMap(each -> each.path().stream()).toList()) {
                protect(input);
            }
        }
    }

    void protect(Path input) throws IOException {
        Path file = file();
        if (file != null && Files.isRegularFile(file) && Files.exists(input) && Files.isSameFile(input, file)) {
            throw refusal();
        }
    }

    private InputException refusal() {
        return new InputException(
                "-o " + output
                        + " would overwrite an input, such as a shader, a file of settings or the results that it is made from");
    }

    void write(OutputFile.Content content, CommonOptions common) throws IOException {
        protectInputs(common);
        Path file = file();
        if (file != null) {
            OutputFile.write(file, content);
        } else {
            content.writeTo(common.out());
            common.out().flush();
        }
    }
}
