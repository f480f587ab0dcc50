package shaderstat.harness.driver;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import shaderstat.corpus.hash.Hasher;

/**
 * One way to start a process with a driver in it.
 *
 * @param environment all its variables
 * @param runner a root's own dynamic linker, with its options; otherwise empty
 * @param vulkanDrivers the libraries to write manifests for; none if the variables or the loader choose the driver
 */
public record DriverLaunch(Map<String, String> environment, List<String> runner, List<Path> vulkanDrivers) {
    public DriverLaunch {
        environment = Collections.unmodifiableMap(new TreeMap<>(environment));
    }

    /** With more variables, which give way to those that it has. */
    public DriverLaunch withDefaults(Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(environment);
        return new DriverLaunch(all, runner, vulkanDrivers);
    }

    /** The files and folders from which it picks what to load. */
    List<String> searched() {
        List<String> lists = new ArrayList<>(runner);
        for (String variable :
                List.of("LD_LIBRARY_PATH", "LD_PRELOAD", "VK_LAYER_PATH", "__EGL_VENDOR_LIBRARY_FILENAMES")) {
            lists.add(environment.getOrDefault(variable, ""));
        }
        for (String manifest : manifests().split(":", -1)) {
            lists.add(manifest);
            if (new File(manifest).isFile()) {
                lists.add(IcdManifests.library(Path.of(manifest)).toString());
            }
        }
        vulkanDrivers.forEach(library -> lists.add(library.toString()));
        return List.of(String.join(":", lists).split(":", -1));
    }

    /** Whether it leaves the choice of a Vulkan driver to the loader. */
    public boolean namesNoVulkanDriver() {
        return vulkanDrivers.isEmpty() && manifests().isEmpty();
    }

    /** Whether RADV is to be the chip by itself, with no shim. */
    public boolean isNullDevice() {
        return environment.containsKey(DriverVariables.NULL_DEVICE);
    }

    Hasher hashInto(Hasher hasher) {
        environment.forEach((name, value) -> hasher.put(name).put(value));
        return hasher.put(String.join("\n", runner)).put(vulkanDrivers.toString());
    }

    private String manifests() {
        return environment.getOrDefault(DriverVariables.MANIFESTS.get(0), "");
    }
}
