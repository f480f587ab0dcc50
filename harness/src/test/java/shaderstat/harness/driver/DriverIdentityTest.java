package shaderstat.harness.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.harness.cache.CacheFile;

class DriverIdentityTest {
    @TempDir
    Path folder;

    private static DriverLaunch launch(Map<String, String> environment) {
        return new DriverLaunch(environment, List.of(), List.of());
    }

    @Test
    void onlyVariablesMeantForADriverAreInherited() {
        Map<String, String> shell = Map.of(
                "ACO_DEBUG", "noopt", "radv_invariant_geom", "true", "RADV_FORCE_FAMILY", "tahiti", "CI_TOKEN", "x");
        assertThat(DriverVariables.inherited(shell)).containsOnlyKeys("ACO_DEBUG", "radv_invariant_geom");
    }

    private CacheFile remembering(Map<String, String> environment) {
        CacheFile cache = CacheFile.beside(folder.resolve("runs.db"), warning -> {});
        var device = new DeviceReport("some chip", "some driver", "1002:73bf", List.of(), List.of());
        DriverIdentity.of(device, launch(environment)).remember(cache, launch(environment));
        return cache;
    }

    @Test
    void theCacheHoldsNoValueOfAVariable() throws IOException {
        remembering(Map.of("MESA_CONFIG_TOKEN", "hunter2"));

        assertThat(Files.readString(folder.resolve("runs.db.cache"), StandardCharsets.ISO_8859_1))
                .contains("some chip")
                .doesNotContain("hunter2");
    }

    @Test
    void aNewFileInAFolderThatAVariableNamesMakesItAnotherDriver() throws IOException {
        Path settings = Files.createDirectory(folder.resolve("drirc.d"));
        Map<String, String> environment = Map.of("DRIRC_CONFIGDIR", settings.toString());
        CacheFile cache = remembering(environment);
        assertThat(DriverIdentity.recall(cache, launch(environment))).isPresent();

        Files.writeString(settings.resolve("game.conf"), "<driconf/>");

        assertThat(DriverIdentity.recall(cache, launch(environment))).isEmpty();
    }
}
