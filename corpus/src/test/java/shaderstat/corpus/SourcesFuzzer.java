package shaderstat.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import shaderstat.corpus.conditional.Conditionals;
import shaderstat.corpus.conditional.Directives;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.source.ShaderTest;
import shaderstat.ir.ShaderException;
import shaderstat.stats.InputException;

/** For {@code .ci/fuzz}. Every input is read as each kind of source and as a manifest, as far as our own code reads it. */
public final class SourcesFuzzer {
    private static final List<String> NAMES =
            List.of("a.frag", "b.glsl", "c.hlsl", "d.fx", "e.wgsl", "f.slang", "g.cs", "h.shader_test");

    private static Path folder;

    private SourcesFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        folder = Files.createTempDirectory("fuzz");
        Fixtures.write(folder, "listed/a.frag", Fixtures.EMPTY_GLSL);
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        String text = new String(input, UTF_8);
        Conditionals.walk(List.of(Directives.of("a.frag", text)), Map.of("A", "1"), (file, index, reach, cause) -> {});
        mayRefuse(() -> {
            ShaderTest test = new ShaderTest(text);
            test.code();
            test.stages().forEach(test::source);
        });
        for (String name : NAMES) {
            Fixtures.write(folder, "sources/" + name, input);
        }
        Fixtures.write(folder, "listed/permutations.toml", input);
        mayRefuse(() -> scan("sources"));
        mayRefuse(() -> scan("listed"));
    }

    private static void scan(String name) {
        try (Corpus corpus = Fixtures.scan(folder.resolve(name))) {
            for (JobStage stage : Fixtures.stages(corpus)) {
                stage.fingerprint();
                mayRefuse(stage::glsl);
            }
        }
    }

    private static void mayRefuse(Runnable step) {
        try {
            step.run();
        } catch (ShaderException | InputException refusal) {
            // A refusal is a right outcome.
        }
    }
}
