package shaderstat.harness.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.stats.TextTable;
import shaderstat.stats.chip.Chips;

@Command(
        name = "gpus",
        description = "List the GPU models, or print one in full.",
        footer = {"", "Example:", "  shaderstat gpus navi21"})
final class GpusCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "GPU", description = "A model's name or file.")
    private @Nullable String gpu;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        if (gpu != null) {
            common.out().print(GpuModels.load(gpu).text());
            return ExitCode.DONE;
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("GPU", "Also called", "Calibrated", "Description"));
        for (String name : GpuModels.SHIPPED) {
            GpuModel model = GpuModels.load(name);
            String aliases = String.join(", ", Chips.aliases(name));
            rows.add(List.of(name, aliases, model.isCalibrated() ? "yes" : "no", model.summary()));
        }
        common.out().print(TextTable.of(rows));
        return ExitCode.DONE;
    }
}
