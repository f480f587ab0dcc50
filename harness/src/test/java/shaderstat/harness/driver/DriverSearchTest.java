package shaderstat.harness.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.stats.InputException;

/** Folders of empty files, in the shapes that Mesa comes in. */
class DriverSearchTest {
    private static final String SHIM = "libnouveau_noop_drm_shim.so";
    private static final String DRIVER = "libvulkan_nouveau.so";

    @TempDir
    Path folder;

    private Path file(String name) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.createFile(file);
    }

    private List<DriverLaunch> launches(String gpu) {
        return new DriverSearch(DriverSettings.of(gpu, new DriverChoice(folder, null, null, Map.of()))).launches();
    }

    @ParameterizedTest
    @CsvSource({"src/nouveau/vulkan, src/nouveau/drm-shim", "lib64, lib64", "usr/lib, usr/lib"})
    void theShimIsFoundBesideItsDriver(String driverFolder, String shimFolder) throws IOException {
        Path driver = file(driverFolder + "/" + DRIVER);
        Path shim = file(shimFolder + "/" + SHIM);

        assertThat(launches("AD102")).singleElement().satisfies(launch -> {
            assertThat(launch.vulkanDrivers()).containsExactly(driver);
            assertThat(launch.environment())
                    .containsEntry("LD_PRELOAD", shim.toString())
                    .containsEntry("NOUVEAU_CHIPSET", "192");
            assertThat(launch.runner()).isEmpty();
        });
    }

    @Test
    void aManifestAloneLeadsToTheShimOfItsBuild() throws IOException {
        Path driver = file("src/nouveau/vulkan/" + DRIVER);
        Path shim = file("src/nouveau/drm-shim/" + SHIM);
        Path icd = Files.writeString(folder.resolve("icd.json"), "{\"ICD\": {\"library_path\": \"" + driver + "\"}}");

        assertThat(new DriverSearch(DriverSettings.of("ad102", new DriverChoice(null, icd, null, Map.of()))).shim())
                .contains(shim);
    }

    @Test
    void aRootRunsThroughItsOwnLoaderWithItsOwnWorkarounds() throws IOException {
        file("usr/lib/" + DRIVER);
        file("usr/lib/ld-linux-x86-64.so.2");
        file("usr/lib/ld-linux-aarch64.so.1");
        Path settings = file("usr/share/drirc.d/00.conf").getParent();
        Path shim = file("usr/lib/" + SHIM);

        DriverLaunch launch = launches("ad102").get(0);

        assertThat(launch.runner().get(0))
                .startsWith(folder.resolve("usr/lib/ld-linux").toString());
        assertThat(launch.runner()).containsSequence("--preload", shim.toString());
        assertThat(launch.environment())
                .doesNotContainKey("LD_PRELOAD")
                .containsEntry("DRIRC_CONFIGDIR", settings.toString());
    }

    @Test
    void radvTriesItsShimAndThenItsNullDeviceUnderEachName() throws IOException {
        file("lib/libvulkan_radeon.so");
        file("lib/libamdgpu_noop_drm_shim.so");

        assertThat(launches("gfx1100"))
                .map(launch -> launch.environment().getOrDefault("RADV_FORCE_FAMILY", "shim"))
                .containsExactly("shim", "NAVI31", "GFX1100");
        assertThat(launches("navi22")).allMatch(DriverLaunch::isNullDevice);
    }

    @Test
    void aShimsDefaultChipIsNeverOpened() throws IOException {
        DriverChoice choice = new DriverChoice(null, null, file(SHIM), Map.of());

        assertThatThrownBy(() -> new DriverSearch(DriverSettings.of("host", choice)).launches())
                .hasMessageContaining("default chip");
    }

    @Test
    void aFolderWithNoMesaIsRefused() {
        assertThatThrownBy(() -> launches("ad102"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("is no meson build folder");
    }
}
