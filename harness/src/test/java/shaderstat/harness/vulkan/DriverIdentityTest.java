package shaderstat.harness.vulkan;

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
import shaderstat.harness.vulkan.child.Reply;

class DriverIdentityTest {
    @TempDir
    Path folder;

    private CacheFile remembering(Map<String, String> environment) {
        CacheFile cache = CacheFile.beside(folder.resolve("runs.db"), warning -> {});
        var ready = new Reply.Ready("some chip", "some driver", "1002:73bf", false, List.of());
        DriverIdentity.of(ready, environment).remember(cache, environment);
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
        assertThat(DriverIdentity.recall(cache, environment)).isPresent();

        Files.writeString(settings.resolve("game.conf"), "<driconf/>");

        assertThat(DriverIdentity.recall(cache, environment)).isEmpty();
    }
}
