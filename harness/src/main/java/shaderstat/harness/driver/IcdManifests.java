package shaderstat.harness.driver;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import shaderstat.stats.InputException;
import shaderstat.stats.chip.Vendor;

/** Finds and reads the JSON files by which the Vulkan loader knows of drivers. */
public final class IcdManifests {
    private IcdManifests() {}

    /** The vendor's manifests, one for each architecture, in the first of the loader's folders that has any. */
    public static List<Path> installed(Vendor vendor) {
        Map<String, String> variables = System.getenv();
        String home = variables.getOrDefault("HOME", "/");
        String roots = String.join(
                ":",
                variables.getOrDefault("XDG_CONFIG_HOME", home + "/.config"),
                variables.getOrDefault("XDG_CONFIG_DIRS", "/etc/xdg"),
                "/etc",
                variables.getOrDefault("XDG_DATA_HOME", home + "/.local/share"),
                variables.getOrDefault("XDG_DATA_DIRS", "/usr/local/share:/usr/share"));
        for (String root : roots.split(":", -1)) {
            List<Path> found = new ArrayList<>();
            for (File file : DriverFiles.filesIn(root + "/vulkan/icd.d")) {
                if (file.getName().startsWith(vendor.fileStem() + "_icd.")
                        && file.getName().endsWith(".json")) {
                    found.add(file.toPath());
                }
            }
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    /**
     * Writes a manifest for a library, which the caller deletes. Those of a Mesa that has been moved or unpacked name
     * the place where it was to be installed, and would load the machine's own driver.
     */
    static Path write(Path library) {
        try {
            Path manifest = Files.createTempFile("shaderstat-icd", ".json");
            String path = new String(JsonStringEncoder.getInstance().quoteAsString(library.toString()));
            return Files.writeString(
                    manifest,
                    "{\"file_format_version\": \"1.0.0\", \"ICD\": {\"api_version\": \"1.3.0\", \"library_path\": \""
                            + path + "\"}}");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The driver that a manifest names, as the path is written: through whatever links it has. A bare file name is left for the dynamic linker to find. */
    public static Path library(Path manifest) {
        String mistake = manifest + ": not a driver's manifest, which is a JSON file such as radeon_icd.x86_64.json";
        try (JsonParser json = new JsonFactory().createParser(manifest.toFile())) {
            while (json.nextToken() != null) {
                if ("library_path".equals(json.currentName()) && json.nextTextValue() != null) {
                    return json.getText().contains("/")
                            ? manifest.toAbsolutePath().resolveSibling(json.getText())
                            : Path.of(json.getText());
                }
            }
        } catch (IOException e) {
            throw new InputException(mistake);
        }
        throw new InputException(mistake + " with a library_path");
    }
}
