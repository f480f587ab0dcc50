package shaderstat.harness.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.source.FileKind;
import shaderstat.stats.InputException;

/** Keeps {@code -o} from replacing an input of its command. A null output is standard output. */
final class InputGuard {
    private InputGuard() {}

    /** Refuses a shader, a file of settings, the database, and any other file that the command line names. */
    static void protectNamed(@Nullable Path output, CommonOptions common) throws IOException {
        if (output == null || !Files.isRegularFile(output)) {
            return;
        }
        String name = output.toRealPath().toString();
        if (FileKind.of(name) != FileKind.OTHER
                || FileKind.isCHeader(name)
                || FileKind.extension(name).equals("toml")) {
            throw refusal(output);
        }
        protect(output, common.db());
        CommandSpec command = common.command();
        for (ArgSpec given : command.commandLine().getParseResult().matchedArgs()) {
            for (String value :
                    given.equals(command.findOption("--output")) ? List.<String>of() : given.originalStringValues()) {
                // A file may follow a name, as in dxc=PATH, or be either end of BEFORE..AFTER.
                List<String> parts = new ArrayList<>(List.of(value.split("=|(?<=[^/])\\.\\.", 2)));
                parts.add(value);
                for (String part : parts) {
                    if (new File(part).isFile()) {
                        protect(output, Path.of(part));
                    }
                }
            }
        }
    }

    /** Refuses a file that a shader reads, whatever it is called. */
    static void protectRead(@Nullable Path output, List<Corpus> corpora) throws IOException {
        if (output != null && Files.isRegularFile(output)) {
            Set<InputFile> read = new HashSet<>();
            corpora.forEach(
                    corpus -> corpus.jobs().forEach(job -> job.stages().forEach(stage -> read.addAll(stage.files()))));
            for (Path input :
                    read.stream().flatMap(each -> each.path().stream()).toList()) {
                protect(output, input);
            }
        }
    }

    private static void protect(Path output, Path input) throws IOException {
        if (Files.exists(input) && Files.isSameFile(input, output)) {
            throw refusal(output);
        }
    }

    private static InputException refusal(Path output) {
        return new InputException(
                "-o " + output + " would overwrite a shader, a file of settings or the results that it is made from");
    }
}
