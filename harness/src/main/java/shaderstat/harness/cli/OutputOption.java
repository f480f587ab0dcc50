package shaderstat.harness.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shaderstat.reports.render.OutputFile;
import shaderstat.stats.InputException;

/** Where a command's result goes: standard output, or the file of {@code -o}. */
final class OutputOption {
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

    /** Refuses to write over a file that the result is made from. */
    void protect(Path input) throws IOException {
        Path file = file();
        if (file != null && Files.isRegularFile(file) && Files.exists(input) && Files.isSameFile(input, file)) {
            throw new InputException("-o " + file + " would overwrite the results that it is made from");
        }
    }

    void write(OutputFile.Content content, CommonOptions common) throws IOException {
        Path file = file();
        if (file != null) {
            OutputFile.write(file, content);
        } else {
            content.writeTo(common.out());
            common.out().flush();
        }
    }
}
