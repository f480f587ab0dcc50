package shaderstat.harness.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shaderstat.reports.render.OutputFile;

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

    void write(OutputFile.Content content, CommonOptions common) throws IOException {
        InputGuard.protectNamed(file(), common);
        Path file = file();
        if (file != null) {
            OutputFile.write(file, content);
        } else {
            content.writeTo(common.out());
            common.out().flush();
        }
    }
}
