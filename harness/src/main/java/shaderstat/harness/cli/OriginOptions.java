package shaderstat.harness.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shaderstat.corpus.manifest.Manifest;
import shaderstat.corpus.source.FileKind;
import shaderstat.stats.RunInfo;
import shaderstat.stats.history.Checkout;

/** Where in the project's history a new run belongs. */
final class OriginOptions {
    @Option(names = "--commit", paramLabel = "SHA", description = "The run's commit (default: from CI or git).")
    private @Nullable String commit;

    @Option(names = "--branch", paramLabel = "NAME", description = "The run's branch (default: from CI or git).")
    private @Nullable String branch;

    @Option(names = "--label", paramLabel = "TEXT", description = "A label for the run; may be repeated.")
    private List<String> labels = new ArrayList<>();

    RunInfo.Origin origin(List<Path> corpus) {
        return Checkout.here()
                .origin(
                        commit,
                        branch,
                        labels,
                        corpus,
                        name -> FileKind.of(name).isShaderLanguage() || name.endsWith(Manifest.FILE_NAME));
    }
}
