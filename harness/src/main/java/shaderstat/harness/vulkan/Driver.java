package shaderstat.harness.vulkan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.RecordedPipeline;
import shaderstat.corpus.process.ChildFailure;
import shaderstat.corpus.process.ChildPool;
import shaderstat.corpus.process.Limits;
import shaderstat.harness.backend.Target;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.vulkan.child.ChildMain;
import shaderstat.harness.vulkan.child.Reply;
import shaderstat.harness.vulkan.child.VulkanProtocol;
import shaderstat.harness.vulkan.device.VulkanException;
import shaderstat.harness.vulkan.loose.LoosePipeline;
import shaderstat.harness.vulkan.recipe.Recipe;
import shaderstat.harness.vulkan.recipe.RecordedState;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;

/** One driver, known to be the chip that was asked for, and the processes that run it. */
final class Driver implements AutoCloseable {
    // The keys of a run's settings.
    static final String ICD = "icd";
    static final String SHIM = "drm-shim";

    private static final List<String> COMMON_GPUS =
            List.of("polaris10", "vega10", "navi10", "navi21", "sienna_cichlid", "navi31", DriverSettings.HOST);

    private final DriverSettings settings;
    private final Map<String, String> environment;
    private final DriverIdentity identity;
    private final ChildPool<Recipe, Reply> pool;
    private final CacheFile cache;

    private Driver(
            DriverSettings settings,
            Map<String, String> environment,
            DriverIdentity identity,
            ChildPool<Recipe, Reply> pool,
            CacheFile cache) {
        this.settings = settings;
        this.environment = environment;
        this.identity = identity;
        this.pool = pool;
        this.cache = cache;
    }

    /**
     * Starts no process if the cache knows the driver.
     *
     * @param children how many to start otherwise
     * @throws InputException if there is no such driver or chip
     */
    static Driver open(DriverSettings settings, Limits limits, int children, CacheFile cache) {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new InputException("the Vulkan back end runs on Linux only; the built-in one runs here");
        }
        // A real GPU can be swapped without any file changing, and the loader's own search cannot be followed.
        for (String chip : settings.isHost() ? List.<String>of() : settings.chipNames()) {
            Map<String, String> environment = settings.environment(chip);
            Optional<DriverIdentity> known = environment.containsKey(DriverSettings.ICD_VARIABLES.get(0))
                    ? DriverIdentity.recall(cache, environment)
                    : Optional.empty();
            if (known.isPresent() && settings.accepts(known.get().device())) {
                return new Driver(settings, environment, known.get(), pool(environment, limits), cache);
            }
        }
        String failure = "";
        for (String chip : settings.chipNames()) {
            try {
                return start(settings, settings.environment(chip), limits, children, cache);
            } catch (VulkanException | ChildFailure e) {
                failure = String.valueOf(e.getMessage());
            }
        }
        throw cannotOpen(settings, failure);
    }

    String content() {
        return identity.content();
    }

    Target target() {
        Map<String, String> recorded = new HashMap<>(
                Map.of("device", identity.device(), RunInfo.Compiler.DRIVER_FINGERPRINT, identity.content()));
        if (settings.icd() != null) {
            recorded.put(ICD, settings.icd().toAbsolutePath().toString());
        }
        if (settings.shim() != null) {
            recorded.put(SHIM, settings.shim().toAbsolutePath().toString());
        }
        String chip = settings.chipNames().get(0);
        if (!chip.equals(settings.gpu())) {
            recorded.put(RunInfo.Compiler.GPU_AS_TYPED, settings.gpu());
        }
        RunInfo.Compiler description =
                new RunInfo.Compiler("vulkan", chip, "", "", "", identity.driver(), settings.variables(), recorded);
        return new Target(description, identity.key(environment), Map.of());
    }

    /** Throws {@link shaderstat.ir.ShaderException} if the job cannot be put to a driver. */
    Reply compile(Job job, boolean listings) throws ChildFailure {
        RecordedPipeline recorded = job.recorded();
        Recipe recipe = recorded != null
                ? RecordedState.recipe(recorded, listings)
                : LoosePipeline.recipe(job.stages().get(0).load(), identity.linksLibraries(), listings);
        try {
            return pool.ask(recipe, greeting -> requireSame(ready(greeting)));
        } catch (ChildFailure failure) {
            if (failure.kind() == ChildFailure.Kind.START) {
                throw cannotOpen(settings, failure.reason());
            }
            throw failure;
        } catch (VulkanException e) {
            throw cannotOpen(settings, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void close() {
        pool.close();
    }

    /** Otherwise a rebuild during a run would mix two drivers' results, and cache them all as the first one's. */
    private void requireSame(Reply.Ready child) {
        if (!identity.describes(child)) {
            DriverIdentity.forget(cache, environment);
            throw new InputException("the driver or its settings changed on disk during the run; run it again");
        }
    }

    private static Driver start(
            DriverSettings settings, Map<String, String> environment, Limits limits, int children, CacheFile cache)
            throws ChildFailure {
        ChildPool<Recipe, Reply> pool = pool(environment, limits);
        try {
            Reply.Ready ready = ready(pool.start(children));
            if (!settings.accepts(ready.device())) {
                throw new InputException("--gpu " + settings.gpu() + ": the driver opened '" + ready.device()
                        + "' instead. A Mesa without RADV_FORCE_FAMILY, or another vendor's chip, needs --drm-shim.");
            }
            DriverIdentity identity = DriverIdentity.of(ready, environment);
            identity.remember(cache, environment);
            return new Driver(settings, environment, identity, pool, cache);
        } catch (RuntimeException | ChildFailure e) {
            pool.close();
            throw e;
        }
    }

    private static ChildPool<Recipe, Reply> pool(Map<String, String> environment, Limits limits) {
        return new ChildPool<>("the driver", ChildMain.class, new VulkanProtocol(), environment, limits);
    }

    private static Reply.Ready ready(Reply greeting) {
        if (greeting instanceof Reply.Ready ready) {
            return ready;
        }
        throw new VulkanException(greeting.reason());
    }

    private static InputException cannotOpen(DriverSettings settings, String failure) {
        String gpu = settings.gpu();
        if (failure.contains("Unknown family") && !settings.variables().containsKey(DriverSettings.FORCE_FAMILY)) {
            return new InputException("this version of RADV does not know the GPU '" + gpu + "'", gpu, COMMON_GPUS);
        }
        return new InputException("no Vulkan device that reports statistics for --gpu " + gpu + ": " + failure + ".\n"
                + advice(settings));
    }

    private static String advice(DriverSettings settings) {
        String shim = settings.isHost() ? "" : " A Mesa without RADV_FORCE_FAMILY needs --drm-shim.";
        if (settings.icd() != null) {
            return "Check that the Vulkan loader is installed, and that " + IcdManifests.library(settings.icd())
                    + " loads; --env LD_LIBRARY_PATH=DIR names its libraries." + shim;
        }
        for (String variable : DriverSettings.ICD_VARIABLES) {
            if (settings.variables().containsKey(variable)) {
                return variable + " chose the driver; unset it, or give --icd." + shim;
            }
        }
        return IcdManifests.INSTALL_HINT + shim;
    }
}
