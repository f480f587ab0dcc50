package shaderstat.harness.vulkan;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import shaderstat.stats.InputException;

/** Finds and reads the JSON files by which the Vulkan loader knows of drivers. */
final class IcdManifests {
    static final String INSTALL_HINT = "Install the Vulkan loader and Mesa's drivers (Debian and Ubuntu: libvulkan1"
            + " mesa-vulkan-drivers; Fedora: vulkan-loader mesa-vulkan-drivers; Arch: vulkan-icd-loader vulkan-radeon),"
            + " or point --icd at a build. The built-in back end needs neither.";

    private IcdManifests() {}

    /** RADV's manifests, one for each architecture, in the first of the loader's folders that has any. */
    static String installedRadv() {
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
            List<String> found = new ArrayList<>();
            for (File file : DriverFiles.filesIn(root + "/vulkan/icd.d")) {
                if (file.getName().startsWith("radeon_") && file.getName().endsWith(".json")) {
                    found.add(file.getPath());
                }
            }
            if (!found.isEmpty()) {
                return String.join(":", found);
            }
        }
        throw new InputException(
                "RADV is not installed: no folder vulkan/icd.d has a radeon_icd manifest. " + INSTALL_HINT);
    }

    /** The driver that a manifest names, as the path is written: through whatever links it has. */
    static Path library(Path manifest) {
        String mistake = manifest + ": not a driver's manifest, which is a JSON file such as radeon_icd.x86_64.json";
        try (JsonParser json = new JsonFactory().createParser(manifest.toFile())) {
            while (json.nextToken() != null) {
                if ("library_path".equals(json.currentName()) && json.nextTextValue() != null) {
                    return manifest.resolveSibling(json.getText());
                }
            }
        } catch (IOException e) {
            throw new InputException(mistake);
        }
        throw new InputException(mistake + " with a library_path");
    }
}
