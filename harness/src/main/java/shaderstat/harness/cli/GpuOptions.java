package shaderstat.harness.cli;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shaderstat.harness.ProjectConfig;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.stats.InputException;

/** The GPUs to compile for, and the revision to do it with. */
final class GpuOptions {
    @Option(
            names = "--gpu",
            split = ",",
            paramLabel = "GPU",
            description = "A name from 'shaderstat gpus' or a model's file (default: gpus in shaderstat.toml).")
    private List<String> gpus = new ArrayList<>();

    @Option(
            names = "--rev",
            paramLabel = "REV",
            description = "A preset, a TOML file or GITREF:path (default: default).")
    private @Nullable String rev;

    List<String> gpus(ProjectConfig config) {
        List<String> chosen = gpus.isEmpty() ? config.gpus() : gpus;
        if (chosen.isEmpty()) {
            throw new InputException(
                    "name a GPU with --gpu, or set gpus in " + ProjectConfig.FILE_NAME, "", GpuModels.SHIPPED);
        }
        return List.copyOf(new LinkedHashSet<>(chosen));
    }

    String rev(ProjectConfig config) {
        return rev != null ? rev : config.rev();
    }

    boolean givesRev() {
        return rev != null;
    }
}
