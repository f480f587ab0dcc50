package shaderstat.harness.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.harness.backend.Backend;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

@Timeout(120)
class DriverDeathTest {
    /** Mesa 22 never finishes it, and takes ever more memory. */
    private static final String HANGS =
            "spirv/renderling/crates__renderling__src__linkage__sdf-raymarch-raymarch_fragment.spv";

    private static final String CRASHES = "spirv/spirv-reflect/tests__interface__vertex_input_builtin_block.spv";

    @TempDir
    Path folder;

    @Test
    void aCrashOrAKillCostsOnePipeline() throws IOException {
        Files.copy(Radv.shared(HANGS), folder.resolve("hangs.spv"));
        Files.copy(Radv.shared(CRASHES), folder.resolve("crashes.spv"));
        Files.writeString(folder.resolve("fine.comp"), "#version 450\nvoid main() {}");
        RunTable table;
        try (Backend backend = Radv.navi21("--driver-memory", "256")) {
            Radv.assumeMesa22(backend);
            table = Radv.run(backend, folder, 1);
        }
        assertThat(table.count(Status.FAILED)).isEqualTo(2);
        assertThat(table.note(Radv.row(table, "hangs", "fs"))).contains("memory limit of 256 MiB");
        assertThat(table.note(Radv.row(table, "crashes", "vs"))).contains("SIGSEGV in libvulkan_radeon.so");
        assertThat(table.status(Radv.row(table, "fine", "cs"))).isEqualTo(Status.OK);
    }

    @Test
    void aHangIsStoppedAtTheTimeLimit() {
        try (Backend backend = Radv.navi21("--driver-timeout", "1")) {
            Radv.assumeMesa22(backend);
            RunTable table = Radv.run(backend, Radv.shared(HANGS), 1);
            assertThat(table.status(0)).isEqualTo(Status.TIMEOUT);
            assertThat(table.note(0)).contains("time limit of 1 s");
        }
    }
}
