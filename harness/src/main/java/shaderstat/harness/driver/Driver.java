package shaderstat.harness.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.process.ChildFailure;
import shaderstat.harness.backend.Target;
import shaderstat.harness.cache.CacheFile;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Status;
import shaderstat.stats.chip.Chip;

/** One driver, known to be the chip that was asked for, and the processes that run it. */
final class Driver<Q, A> implements AutoCloseable {
    private final DriverApi<Q, A> api;
    private final DriverSettings settings;
    private final DriverIdentity identity;
    private final DriverProcesses<Q, A> processes;
    private final CacheFile cache;

    private Driver(
            DriverApi<Q, A> api,
            DriverSettings settings,
            DriverIdentity identity,
            DriverProcesses<Q, A> processes,
            CacheFile cache) {
        this.api = api;
        this.settings = settings;
        this.identity = identity;
        this.processes = processes;
        this.cache = cache;
    }

    /**
     * Starts no process if the cache knows the driver.
     *
     * @param children how many to start otherwise
     * @throws InputException if there is no such driver or chip
     */
    static <Q, A> Driver<Q, A> open(DriverApi<Q, A> api, DriverSettings settings, DriverRuntime runtime, int children) {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new InputException("real drivers run on Linux only; the built-in compiler runs here");
        }
        // The two APIs may start alike, and must not share what is cached.
        List<DriverLaunch> launches = api.launches(settings).stream()
                .map(launch -> launch.withDefaults(Map.of("SHADERSTAT_API", api.name())))
                .toList();
        // A real GPU can be swapped without any file changing.
        for (DriverLaunch launch : settings.chip() == null ? List.<DriverLaunch>of() : launches) {
            Optional<DriverIdentity> known = DriverIdentity.recall(runtime.cache(), launch);
            if (known.isPresent() && settings.accepts(known.get().device().name())) {
                return new Driver<>(
                        api, settings, known.get(), new DriverProcesses<>(api, launch, runtime), runtime.cache());
            }
        }
        List<String> failures = new ArrayList<>();
        for (DriverLaunch launch : launches) {
            DriverProcesses<Q, A> processes = new DriverProcesses<>(api, launch, runtime);
            try {
                DriverIdentity identity = identify(api.device(processes.pool().start(children)), settings, launch);
                if (failures.isEmpty() || launches.get(0).isNullDevice()) {
                    // A shim that failed is tried again next time, or one mishap would decide every later run.
                    identity.remember(runtime.cache(), launch);
                }
                return new Driver<>(api, settings, identity, processes, runtime.cache());
            } catch (DriverRefusal | ChildFailure e) {
                processes.close();
                failures.add(String.valueOf(e.getMessage()));
            } catch (RuntimeException e) {
                processes.close();
                throw e;
            }
        }
        throw cannotOpen(api, settings, failures.isEmpty() ? "it has no shim" : failures.get(0));
    }

    String content() {
        return identity.content();
    }

    List<Job> split(Job job) {
        return api.split(job);
    }

    Target target() {
        Map<String, String> recorded = settings.recorded();
        recorded.put(RunInfo.Compiler.DEVICE, identity.device().name());
        if (identity.device().isShim()) {
            recorded.put(RunInfo.Compiler.SHIM, shimChoice());
        }
        recorded.put(RunInfo.Compiler.DRIVER_FINGERPRINT, identity.content());
        RunInfo.Compiler description = new RunInfo.Compiler(
                api.name(),
                settings.recordedName(),
                "",
                "",
                "",
                identity.device().driver(),
                settings.choice().variables(),
                recorded);
        return new Target(description, identity.key(processes.launch()), Map.of());
    }

    /** The job's rows by stage. Throws {@link shaderstat.ir.ShaderException} if it cannot be put to a driver. */
    Map<String, DriverExecutable> compile(Job job, boolean withListings) throws DriverRefusal {
        Q request = api.request(job, identity.device(), withListings);
        try {
            return api.rows(job, processes.pool().ask(request, this::requireSame));
        } catch (ChildFailure failure) {
            if (failure.kind() == ChildFailure.Kind.START) {
                throw cannotOpen(api, settings, failure.reason());
            }
            throw new DriverRefusal(
                    failure.kind() == ChildFailure.Kind.TIMEOUT ? Status.TIMEOUT : Status.FAILED, failure.reason());
        }
    }

    @Override
    public void close() {
        processes.close();
    }

    /** The variable that chose the shim's chip, since NVK's device has the same name for all of them. */
    private String shimChoice() {
        Chip chip = settings.chip();
        String variable =
                (chip == null ? DriverSettings.vendorOf(settings.choice().shim()) : chip.vendor()).variable();
        String id = processes.launch().environment().get(variable);
        return id == null ? "yes" : variable + "=" + id;
    }

    private static DriverIdentity identify(DeviceReport device, DriverSettings settings, DriverLaunch launch)
            throws DriverRefusal {
        if (!settings.accepts(device.name())) {
            throw new DriverRefusal(
                    Status.FAILED, "the driver opened '" + device.name().strip() + "' instead");
        }
        return DriverIdentity.of(device, launch);
    }

    /** Otherwise a rebuild during a run would mix two drivers' results, and cache them all as the first one's. */
    private void requireSame(A greeting) {
        try {
            if (!identity.describes(api.device(greeting))) {
                DriverIdentity.forget(cache, processes.launch());
                throw new InputException("the driver or its settings changed on disk during the run; run it again");
            }
        } catch (DriverRefusal e) {
            throw cannotOpen(api, settings, String.valueOf(e.getMessage()));
        }
    }

    private static InputException cannotOpen(DriverApi<?, ?> api, DriverSettings settings, String failure) {
        settings.requireKnownChip();
        return new InputException(
                "--gpu " + settings.gpu() + " does not open: " + failure + ".\n" + api.advice(settings));
    }
}
