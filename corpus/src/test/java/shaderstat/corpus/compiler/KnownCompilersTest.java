package shaderstat.corpus.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shaderstat.corpus.Fixtures.stages;
import static shaderstat.corpus.Fixtures.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.JobStage;
import shaderstat.ir.ShaderException.Kind;
import shaderstat.stats.toml.TomlTable;

/** What the known compilers are given, and how their answers are read, with a script in the place of each. */
class KnownCompilersTest {
    @TempDir
    Path project;

    @BeforeEach
    void writeSources() throws IOException {
        write(project, "shaders/SkyPS.hlsl", "#define HEADER \"sky.h\"\n#include HEADER\nfloat4 main() : SV_Target {}");
        write(project, "shaders/sky.h", "");
    }

    private Path program(String name, String content) throws IOException {
        Path file = write(project, name, content);
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    private JobStage stage(String use, String more) {
        String table = "[[compiler]]\nfiles = '*.hlsl'\npath = 'bin/cc'\nuse = '" + use + "'\n" + more;
        SourceSettings settings =
                SourceSettings.read(TomlTable.parse("test", table), project.resolve("shaderstat.toml"));
        return stages(Corpus.scan(List.of(project.resolve("shaders")), List.of(), List.of(), settings))
                .get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            dxc | defines = ['A'] | -spirv -T ps_6_6 -E main -O0 -fspv-debug=line -fspv-target-env=vulkan1.3 -fvk-s-shift 16 all | -DA=1
            dxc | args = ['-O3', '-T', '{profile}_6_2', '-fvk-t-shift', '9', '0'] | vulkan1.3 -O3 -T ps_6_2 -fvk-t-shift 9 0 | -spirv -E main -fspv-debug
            slang | target = 'vulkan1.2' | -lang hlsl ./shaders/SkyPS.hlsl -entry main -stage fragment -o | -profile spirv_1_5
            """)
    void theUsersOptionsReplaceOurs(String use, String line, String some, String others) throws IOException {
        program("bin/cc", "#!/bin/sh\necho \"$@\" > arguments");
        assertThatThrownBy(stage(use, line)::load).hasMessageContaining("wrote no output");
        assertThat(Files.readString(project.resolve("arguments"))).contains(some, others);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo './shaders/../shaders/sky.h:3:7: error: no' | INVALID | sky.h:3: error: no
            echo './shaders/sky.h(3): error 30015: no' | INVALID | sky.h:3: error 30015: no
            printf 'error: no\\n  --> ./shaders/sky.h:3:7' | INVALID | sky.h:3: error: no
            echo 'error: the disk is full' | FAILED | SkyPS.hlsl: dxc exited with 1: error: the disk is full
            kill -SEGV $$ | UNSUPPORTED | SkyPS.hlsl: dxc crashed with SIGSEGV
            """)
    void onlyAFaultOfTheSourceIsOneThatMayBeCached(String script, Kind kind, String reason) throws IOException {
        program("bin/cc", "#!/bin/sh\n" + script + "\nexit 1");
        assertThatThrownBy(stage("dxc", "")::load).hasMessage(reason).hasFieldOrPropertyWithValue("kind", kind);
    }

    @Test
    void theFingerprintCoversTheCompilerItsLibraryItsArgumentsAndItsIncludesWithoutStartingIt() throws IOException {
        Path real = program("sdk/bin/dxc", "\0 one");
        program("bin/cc", "#!/bin/sh\ntouch started\nexec " + real + " \"$@\"");
        List<Fingerprint> seen =
                new ArrayList<>(List.of(stage("dxc", "args = ['-Vd']").fingerprint()));
        seen.add(stage("dxc", "").fingerprint());
        for (String file : List.of("sdk/bin/dxc", "sdk/lib/libdxcompiler.so", "shaders/sky.h")) {
            write(project, file, file.endsWith(".h") ? "int x;" : "\0 two");
            seen.add(stage("dxc", "").fingerprint());
        }

        assertThat(seen).doesNotHaveDuplicates();
        assertThat(project.resolve("started")).doesNotExist();
    }

    @Test
    void aWrapperThatHidesItsCompilerIsRunAtEveryScan() throws IOException {
        program("bin/cc", "#!/bin/sh\ntouch started\nexec \"$REAL_DXC\" \"$@\"");
        stage("dxc", "");
        assertThat(project.resolve("started")).exists();
    }
}
