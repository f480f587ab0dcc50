package shaderstat.harness.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.driver.DriverBackend;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.driver.DriverOptions;
import shaderstat.harness.driver.DriverRuntime;
import shaderstat.harness.vulkan.ChipSurvey;
import shaderstat.harness.vulkan.VulkanApi;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.stats.RunInfo;
import shaderstat.stats.TextTable;
import shaderstat.stats.chip.Chip;
import shaderstat.stats.chip.Chips;

@Command(
        name = "gpus",
        description = "List the GPU models and the chips of real drivers, with which of them work here.",
        footer = {"", "Example:", "  shaderstat gpus navi21"})
final class GpusCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "GPU", description = "A model to print in full, or a chip to open.")
    private @Nullable String gpu;

    @Option(names = "--mesa", paramLabel = "DIR", description = "Look at this Mesa, as run and compare would.")
    private @Nullable Path mesa;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        if (gpu == null) {
            common.out().print("The built-in compiler's models, which give estimates:\n" + models() + "\n" + chips());
        } else if (Chips.find(gpu).isPresent() && !GpuModels.SHIPPED.contains(Chips.recordedName(gpu))) {
            common.out().print(openChip(gpu));
        } else {
            common.out().print(GpuModels.load(gpu).text());
        }
        return ExitCode.DONE;
    }

    private static String models() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("GPU", "Also called", "Calibrated", "Description"));
        for (String name : GpuModels.SHIPPED) {
            GpuModel model = GpuModels.load(name);
            String aliases = String.join(", ", Chips.aliases(name));
            rows.add(List.of(name, aliases, model.isCalibrated() ? "yes" : "no", model.summary()));
        }
        return TextTable.of(rows);
    }

    private String chips() {
        ChipSurvey survey = ChipSurvey.of(choice());
        List<String> remedies = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("GPU", "Also called", "Card", "Driver", "Works here"));
        for (Chip chip : Chips.all()) {
            String works = "yes";
            if (!survey.canOpen(chip)) {
                String remedy = survey.remedy(chip);
                if (!remedies.contains(remedy)) {
                    remedies.add(remedy);
                }
                works = "no [" + (remedies.indexOf(remedy) + 1) + "]";
            }
            String driver = !chip.hasVulkan()
                    ? "OpenGL only"
                    : chip.vendor().driver() + (chip.vendor().tried() ? "" : " (untried)");
            rows.add(List.of(chip.name(), String.join(", ", chip.aliases()), chip.card(), driver, works));
        }
        StringBuilder text =
                new StringBuilder("Mesa's drivers, for --backend vulkan, with no GPU:\n").append(TextTable.of(rows));
        for (int i = 0; i < remedies.size(); i++) {
            text.append("[" + (i + 1) + "] " + remedies.get(i) + "\n");
        }
        return text.toString();
    }

    private String openChip(String name) {
        try (Backend backend =
                DriverBackend.open(new VulkanApi(), List.of(name), List.of(choice()), DriverRuntime.single())) {
            RunInfo.Compiler opened = backend.targets().get(0).description();
            return TextTable.of(List.of(
                    List.of("GPU", opened.gpu()),
                    List.of("Driver", opened.build()),
                    List.of("Device", opened.settings().getOrDefault(RunInfo.Compiler.DEVICE, "")),
                    List.of("Shim", opened.settings().getOrDefault(RunInfo.Compiler.SHIM, "no"))));
        }
    }

    private DriverChoice choice() {
        return new DriverChoice(
                mesa != null ? mesa : DriverOptions.defaultMesa(common.config().mesa()), null, null, Map.of());
    }
}
