package shaderstat.harness.driver;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.process.ChildLaunch;
import shaderstat.corpus.process.ChildPool;

/** The children of one launch. Nothing is made, not even a file, until one is needed. */
final class DriverProcesses<Q, A> implements AutoCloseable {
    private final DriverApi<Q, A> api;
    private final DriverLaunch launch;
    private final DriverRuntime runtime;
    private final List<Path> manifests = new ArrayList<>();
    private @Nullable ChildPool<Q, A> pool;

    DriverProcesses(DriverApi<Q, A> api, DriverLaunch launch, DriverRuntime runtime) {
        this.api = api;
        this.launch = launch;
        this.runtime = runtime;
    }

    DriverLaunch launch() {
        return launch;
    }

    synchronized ChildPool<Q, A> pool() {
        if (pool == null) {
            Map<String, String> environment = new HashMap<>(launch.environment());
            launch.vulkanDrivers().forEach(library -> manifests.add(IcdManifests.write(library)));
            if (!manifests.isEmpty()) {
                String list =
                        String.join(":", manifests.stream().map(Path::toString).toList());
                DriverVariables.MANIFESTS.forEach(variable -> environment.put(variable, list));
            }
            ChildLaunch children = new ChildLaunch(environment, launch.runner(), runtime.output());
            pool = new ChildPool<>("the driver", api.childMain(), api.protocol(), children, runtime.limits());
        }
        return pool;
    }

    @Override
    public synchronized void close() {
        if (pool != null) {
            pool.close();
        }
        manifests.forEach(manifest -> manifest.toFile().delete());
    }
}
