package shaderstat.harness.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.harness.ProjectConfig;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.builtin.BuiltinBackend;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.builtin.Revisions;
import shaderstat.harness.runner.Runner;
import shaderstat.harness.vulkan.VulkanOptions;
import shaderstat.passes.revision.Revision;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;

/** What {@code run} and {@code compare} have in common: the back end, and how it is set up. */
final class CompileOptions {
    private static final String VULKAN = "vulkan";
    private static final int MAX_SHARDS = 10_000;

    @Mixin
    private GpuOptions gpuOptions;

    @Option(
            names = "--backend",
            paramLabel = "builtin|vulkan",
            description = "Our own compiler (default), or a real driver.")
    private @Nullable String backend;

    @Option(names = "--shard", paramLabel = "I/N", description = "Compile only part I of N, counted from 1.")
    private String shard = "1/1";

    @Mixin
    private RunnerOptions runnerOptions;

    @Mixin
    private VulkanOptions vulkanOptions;

    /** What sets one side of a comparison apart from these options. */
    record Side(
            @Nullable String rev,
            List<String> settings,
            @Nullable Path icd,
            Map<String, String> env) {
        boolean setsRevision() {
            return rev != null || !settings.isEmpty();
        }

        boolean setsDriver() {
            return icd != null || !env.isEmpty();
        }

        boolean isEmpty() {
            return !setsRevision() && !setsDriver();
        }
    }

    /** A back end with a target for each side of the first GPU, then for each side of the second, and so on. */
    Backend open(List<Side> sides, CommonOptions common) {
        String name = backend != null ? backend : common.config().backend();
        if (name.equalsIgnoreCase(BuiltinSetup.BACKEND)) {
            return builtin(sides, common.config());
        }
        if (name.equalsIgnoreCase(VULKAN)) {
            return vulkan(sides, common);
        }
        throw new InputException("unknown back end '" + name + "'", name, List.of(BuiltinSetup.BACKEND, VULKAN));
    }

    private Backend builtin(List<Side> sides, ProjectConfig config) {
        List<Revision> revisions = new ArrayList<>();
        for (Side side : sides) {
            if (vulkanOptions.isSet() || side.setsDriver()) {
                throw new InputException("a driver's options, such as --icd and --env, need --backend vulkan");
            }
            revisions.add(Revisions.load(side.rev != null ? side.rev : gpuOptions.rev(config))
                    .with(side.settings));
        }
        List<BuiltinSetup> setups = new ArrayList<>();
        for (String gpu : gpuOptions.gpus(config)) {
            BuiltinSetup first = BuiltinSetup.of(gpu, revisions.get(0));
            for (Revision revision : revisions) {
                setups.add(first.with(revision));
            }
        }
        return new BuiltinBackend(setups);
    }

    private Backend vulkan(List<Side> sides, CommonOptions common) {
        List<VulkanOptions.Setup> setups = new ArrayList<>();
        for (String gpu : gpuOptions.gpus(common.config())) {
            for (Side side : sides) {
                if (gpuOptions.givesRev() || side.setsRevision()) {
                    throw new InputException(
                            "revisions and --set are for the built-in compiler; set a driver's options with --env");
                }
                setups.add(new VulkanOptions.Setup(gpu, side.icd, side.env));
            }
        }
        return vulkanOptions.open(setups, runnerOptions.threads(), runnerOptions.cache(common));
    }

    Runner runner(CommonOptions common) {
        return runnerOptions.runner(common);
    }

    RunInfo.Shard shard() {
        int slash = shard.indexOf('/');
        try {
            int count = Integer.parseInt(shard.substring(slash + 1));
            if (count > MAX_SHARDS) {
                throw new InputException("--shard " + shard + " is past the limit of " + MAX_SHARDS + " shards");
            }
            return new RunInfo.Shard(Integer.parseInt(shard.substring(0, Math.max(slash, 0))), count);
        } catch (NumberFormatException e) {
            throw new InputException("--shard takes I/N, such as 1/4, not '" + shard + "'");
        }
    }
}
