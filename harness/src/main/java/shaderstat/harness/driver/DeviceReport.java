package shaderstat.harness.driver;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import shaderstat.corpus.process.Wire;

/**
 * What a child says of the device that it has opened.
 *
 * @param driver the driver's name and version
 * @param id whatever else tells two devices of one name apart
 * @param traits what the parent must know of the device to write its requests
 * @param libraries the shared libraries in the process, from {@link #loadedLibraries}
 */
public record DeviceReport(String name, String driver, String id, List<String> traits, List<String> libraries) {
    /** What the dynamic linker really loaded into this process, other than Java's own. */
    public static List<String> loadedLibraries() throws IOException {
        String java = Path.of(System.getProperty("java.home")).toRealPath() + "/";
        Set<String> libraries = new TreeSet<>();
        for (String mapping : Files.readAllLines(Path.of("/proc/self/maps"), StandardCharsets.UTF_8)) {
            int path = mapping.indexOf('/');
            if (path >= 0
                    && mapping.contains(" r-xp ")
                    && !mapping.startsWith(java, path)
                    && !mapping.contains("liblwjgl")) {
                libraries.add(mapping.substring(path));
            }
        }
        return List.copyOf(libraries);
    }

    public static DeviceReport read(Wire wire) {
        return new DeviceReport(
                wire.getString(), wire.getString(), wire.getString(), wire.getStrings(), wire.getStrings());
    }

    public void write(Wire wire) {
        wire.putString(name);
        wire.putString(driver);
        wire.putString(id);
        wire.putStrings(traits);
        wire.putStrings(libraries);
    }

    boolean isShim() {
        return libraries.stream().anyMatch(library -> library.contains("_drm_shim"));
    }
}
