package shaderstat.harness.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.harness.ProjectConfig;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.driver.DriverOptions;
import shaderstat.harness.registry.BackendRequest;
import shaderstat.harness.registry.BackendRequest.Side;
import shaderstat.harness.registry.Backends;
import shaderstat.harness.runner.Runner;

/** What the commands that compile have in common: the back end, and how it is set up. */
final class CompileOptions {
    @Mixin
    private GpuOptions gpuOptions;

    @Option(
            names = "--backend",
            paramLabel = "builtin|vulkan|opengl",
            description = "Our own compiler (default), or a real driver.")
    private @Nullable String backend;

    @Mixin
    private RunnerOptions runnerOptions;

    @Mixin
    private DriverOptions driverOptions;

    /** A back end with a target for each side of the first GPU, then for each side of the second, and so on. */
    Backend open(List<Side> sides, CommonOptions common) {
        return open(gpus(common), sides, common);
    }

    Backend open(List<String> gpus, List<Side> sides, CommonOptions common) {
        ProjectConfig config = common.config();
        if (driverOptions.showsOutput()) {
            runnerOptions.bypassCache();
        }
        List<Side> named = new ArrayList<>();
        for (Side side : sides) {
            boolean takesRev = side.rev() == null && gpuOptions.givesRev();
            named.add(takesRev ? new Side(gpuOptions.rev(config), side.settings(), side.driver()) : side);
        }
        return Backends.open(
                backend != null ? backend : config.backend(),
                backend == null,
                new BackendRequest(
                        gpus,
                        named,
                        config.rev(),
                        DriverOptions.defaultMesa(config.mesa()),
                        driverOptions,
                        runnerOptions.threads(),
                        runnerOptions.cache(common),
                        common.err()));
    }

    List<String> gpus(CommonOptions common) {
        return gpuOptions.gpus(common.config());
    }

    String rev(CommonOptions common) {
        return gpuOptions.rev(common.config());
    }

    /** The build of a driver that a side gets if it names none. */
    DriverChoice driver(CommonOptions common) {
        return driverOptions.forSide(
                DriverChoice.NONE, DriverOptions.defaultMesa(common.config().mesa()));
    }

    /** Those that a driver would be given. */
    Map<String, String> variables() {
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.putAll(driverOptions.forSide(DriverChoice.NONE, null).variables());
        return variables;
    }

    Runner runner(CommonOptions common) {
        return runnerOptions.runner(common);
    }
}
