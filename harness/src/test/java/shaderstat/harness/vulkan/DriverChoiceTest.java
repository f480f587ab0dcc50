package shaderstat.harness.vulkan;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.driver.IcdManifests;
import shaderstat.stats.InputException;

class DriverChoiceTest {
    @TempDir
    Path folder;

    @Test
    void aChipIsFoundUnderTheNameThatTheDriverKnows() {
        try (Backend backend = Radv.open("Navi31", CacheFile.none())) {
            assertThat(backend.targets().get(0).description().settings().get("device"))
                    .containsAnyOf("NAVI31", "GFX1100");
        }
    }

    @Test
    void anotherChipThanTheOneAskedForIsRefused() {
        Radv.manifest();
        assertThatThrownBy(() -> Radv.open("navi21", CacheFile.none(), "--env", "RADV_FORCE_FAMILY=navi10"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("NAVI10");
    }

    @Test
    void anUnknownChipIsAMistakeWithCandidates() {
        Radv.manifest();
        assertThatThrownBy(() -> Radv.open("navi211", CacheFile.none()))
                .isInstanceOfSatisfying(
                        InputException.class, e -> assertThat(e.candidates()).contains("navi21"));
    }

    @Test
    void aDriverThatDoesNotLoadIsNamed() throws IOException {
        Radv.manifest();
        String manifest = manifestFor(folder.resolve("libvulkan_gone.so"));
        assertThatThrownBy(() -> Radv.navi21("--icd", manifest))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("libvulkan_gone.so");
    }

    @Test
    void withoutALoaderTheMessageSaysWhatToInstall() {
        Radv.manifest();
        assertThatThrownBy(() -> Radv.navi21("--env", "JAVA_TOOL_OPTIONS=-Dorg.lwjgl.vulkan.libname=libabsent.so"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("the Vulkan loader cannot be loaded", "libvulkan1");
    }

    @Test
    void theKeyFollowsTheDriversContentItsSettingsAndItsEnvironment() throws IOException {
        Path installed = IcdManifests.library(Path.of(Radv.manifest()));
        assumeTrue(installed.isAbsolute(), "the manifest leaves the driver's path to the dynamic linker");
        Path library = Files.copy(
                installed, Files.createDirectory(folder.resolve("lib")).resolve("libvulkan_radeon.so"));
        Path home = Files.createDirectory(folder.resolve("home"));
        CacheFile cache = CacheFile.beside(folder.resolve("runs.db"), warning -> {});
        String[] options = {"--icd", manifestFor(library), "--env", "HOME=" + home, "--env", "ACO_DEBUG="};
        Fingerprint first = key(cache, options);

        long children = ProcessHandle.current().children().count();
        try (Backend recalled = Radv.open("navi21", cache, options)) {
            assertThat(recalled.targets().get(0).key()).isEqualTo(first);
            assertThat(ProcessHandle.current().children().count()).isEqualTo(children);

            FileTime built = Files.getLastModifiedTime(library);
            Files.setLastModifiedTime(Files.write(library, new byte[] {1}, APPEND), built);
            Path shader = Files.writeString(folder.resolve("a.comp"), "#version 450\nvoid main() {}");
            assertThatThrownBy(() -> Radv.run(recalled, shader, 1))
                    .hasMessageContaining("changed on disk during the run");
        }
        Fingerprint rebuilt = key(cache, options);
        Files.writeString(home.resolve(".drirc"), "<driconf/>");
        Fingerprint configured = key(cache, options);
        options[5] = "ACO_DEBUG=noopt";
        assertThat(List.of(first, rebuilt, configured, key(cache, options))).doesNotHaveDuplicates();
    }

    private static Fingerprint key(CacheFile cache, String[] options) {
        try (Backend backend = Radv.open("navi21", cache, options)) {
            return backend.targets().get(0).key();
        }
    }

    private String manifestFor(Path library) throws IOException {
        String json =
                "{\"file_format_version\": \"1.0.0\", \"ICD\": {\"api_version\": \"1.3.0\", \"library_path\": \"%s\"}}";
        return Files.writeString(folder.resolve("icd.json"), json.formatted(library))
                .toString();
    }

    @Test
    void aChipIsRecordedUnderOneNameHoweverItIsTyped() {
        try (Backend backend = Radv.open("gfx1030", CacheFile.none())) {
            var recorded = backend.targets().get(0).description();

            assertThat(recorded.gpu()).isEqualTo("navi21");
            assertThat(recorded.gpuAsTyped()).isEqualTo("gfx1030");
        }
    }
}
