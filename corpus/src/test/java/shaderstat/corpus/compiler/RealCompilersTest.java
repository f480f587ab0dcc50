package shaderstat.corpus.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lwjgl.util.spvc.Spv.SpvOpLine;
import static shaderstat.corpus.Fixtures.instructions;
import static shaderstat.corpus.Fixtures.names;
import static shaderstat.corpus.Fixtures.stages;
import static shaderstat.corpus.Fixtures.write;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.JobStage;
import shaderstat.stats.toml.TomlTable;

/** On request, for each of {@code -Dshaderstat.dxc=PATH}, {@code -Dshaderstat.slang} and {@code -Dshaderstat.naga}. */
class RealCompilersTest {
    private static final String HLSL = """
            #include "Lib/Tint.h"
            [shader("pixel")] float4 shade() : SV_Target { return tint() * GAIN; }
            [shader("compute")] [numthreads(1, 1, 1)] void clear() {}
            """;
    private static final String WGSL = """
            @fragment fn shade() -> @location(0) vec4f { return tint() * GAIN; }
            @compute @workgroup_size(1) fn clear() {}
            """;

    @TempDir
    Path root;

    @TestFactory
    Stream<DynamicTest> entryPointsIncludesEditsAndErrorsWork() {
        return Stream.of(Tool.DXC, Tool.SLANG, Tool.NAGA)
                .filter(tool -> System.getProperty("shaderstat." + tool.label()) != null)
                .map(tool -> DynamicTest.dynamicTest(tool.label(), () -> check(tool, root.resolve(tool.label()))));
    }

    private static void check(Tool tool, Path project) throws IOException {
        boolean wgsl = tool == Tool.NAGA;
        String file = "-a." + tool.language().label();
        write(project, "shaders/" + file, wgsl ? WGSL : HLSL);
        write(project, "shaders/lib/tint.h", "float4 tint() { return 1; }");
        write(project, "gain.h", wgsl ? "const GAIN = 2.0; fn tint() -> vec4f { return vec4f(1); }" : "#define GAIN 2");
        String table = "[[compiler]]\nfiles = '%s'\nuse = '%s'\npath = '%s'\nforce-include = ['gain.h']"
                .formatted(file, tool.label(), System.getProperty("shaderstat." + tool.label()));
        SourceSettings settings =
                SourceSettings.read(TomlTable.parse("test", table), project.resolve("shaderstat.toml"));

        try (Corpus corpus = Corpus.scan(List.of(project.resolve("shaders")), List.of(), List.of(), settings)) {
            assertThat(names(corpus)).containsExactly("./" + file + "#clear/cs", "./" + file + "#shade/fs");
            assertThat(stages(corpus))
                    .extracting(stage -> stage.load().entryPoint())
                    .containsExactly("clear", "shade");
            JobStage shade = stages(corpus).get(1);
            if (tool == Tool.DXC) {
                assertThat(instructions(shade.load().module(), SpvOpLine)).isNotEmpty();
            }
            assertThatThrownBy(shade.withEdits(Map.of(file, "\nwrong wrong wrong"))::load)
                    .hasMessageStartingWith(file + ":2: ");
        }
    }
}
