package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.passes.Option;
import shaderstat.passes.revision.Options;
import shaderstat.passes.revision.Passes;
import shaderstat.passes.revision.Presets;
import shaderstat.passes.unroll.UnrollLoops;

/** A stale result is the worst fault that this tool can have. {@code -Dshaderstat.edits=N} makes a longer trial. */
class CacheSoundnessTest {
    private static final int EDITS = Integer.getInteger("shaderstat.edits", 30);
    private static final long SEED = Long.getLong("shaderstat.seed", 1);

    private static final String SHADER = """
            #version 450
            #include "limits.glsl"
            layout(local_size_x = 64) in;
            layout(constant_id = 0) const int STEP = 1;
            layout(binding = 0) buffer Data { float values[]; };
            shared float tile[1024];
            void main() {
                uint id = gl_LocalInvocationID.x;
                float x = values[id + %du];
                for (int i = 0; i < TRIPS; i += STEP) {
                    if (x > float(i)) { x = x * SCALE + 1.0; } else { x = sin(x); }
                    tile[id + 64u + uint(i)] = x;
                }
                barrier();
                for (int i = 0; i < %d; i++) { x = x / (tile[id + 130u] + x); }
                values[id] = x;
            }
            """;

    private final Random random = new Random(SEED);
    private final Map<String, String> options = new TreeMap<>();
    private final List<String> steps =
            new ArrayList<>(Presets.named("default").stepsToml().lines().toList());
    private Corpora project;

    @BeforeEach
    void makeProject(@TempDir Path dir) throws IOException {
        project = new Corpora(dir).withFive();
    }

    @Test
    void cachedAndSharedResultsEqualFreshOnesWhateverIsEdited() throws IOException {
        for (int kind = 0; kind < 7; kind++) {
            edit(kind);
        }
        Path revision = project.dir().resolve("rev.toml");
        Path gpu = project.dir().resolve("gpu.toml");
        var seen = new HashSet<String>();
        int reused = 0;
        for (int i = 0; i < EDITS; i++) {
            Path previous = project.write("previous.toml", Files.readString(revision));
            edit(random.nextInt(12));
            Cli cached =
                    project.cli("compare", project.shaders(), "--gpu", gpu, "--before", previous, "--after", revision);
            project.cli(
                    "run",
                    project.shaders(),
                    "--gpu",
                    gpu,
                    "--rev",
                    revision,
                    "--name",
                    "fresh",
                    "--replace",
                    "--no-cache");
            assertThat(cached.exit()).as(cached.err()).isZero();
            String fresh = project.export("fresh");
            assertThat(project.export("compare-after"))
                    .as("edit %d of seed %d", i, SEED)
                    .isEqualTo(fresh);
            seen.add(fresh);
            reused += cached.err().contains("took 0 from") ? 0 : 1;
        }
        assertThat(seen).as("the edits must move the numbers").hasSizeGreaterThan(EDITS / 5);
        assertThat(reused).as("the cache must be in use").isGreaterThan(EDITS / 3);
    }

    private void edit(int kind) throws IOException {
        switch (kind) {
            case 0 -> project.write("shaders/mix/mix.comp", SHADER.formatted(random.nextInt(300), random.nextInt(40)));
            case 1 -> project.write("shaders/mix/limits.glsl", "const int TRIPS = " + random.nextInt(40) + ";\n");
            case 2 ->
                project.write(
                        "shaders/mix/permutations.toml",
                        "[[shader]]\nfile = 'mix.comp'\ndefines.SCALE = ['%d.0']\nconstants.0 = [%d]\n"
                                .formatted(random.nextInt(3), 1 + random.nextInt(3)));
            case 3 ->
                project.write(
                        "gpu.toml",
                        "extends = '%s'\noffsets.shared.max = %d\n"
                                .formatted(pick(List.of("navi21", "polaris10")), pick(List.of(0, 300, 65_535))));
            case 4 -> editSteps();
            case 5, 7, 8 ->
                options.put(
                        pick(List.of("unroll.max-iterations", "unroll.aggressive-iterations")),
                        "" + random.nextInt(40));
            default -> editOption(pick(List.copyOf(Options.ALL.values())));
        }
        String settings = options.entrySet().stream()
                .map(e -> e.getKey() + " = '" + e.getValue() + "'\n")
                .collect(Collectors.joining());
        project.write("rev.toml", String.join("\n", steps) + "\n[options]\n" + settings);
    }

    private void editSteps() {
        int at = 1 + random.nextInt(steps.size() - 2);
        if (random.nextBoolean()
                && steps.get(at).contains("\"")
                && steps.get(at + 1).contains("\"")) {
            Collections.swap(steps, at, at + 1);
        } else {
            steps.add(at, '"' + pick(Passes.ALL).name() + "\",");
        }
    }

    private void editOption(Option option) {
        if (options.size() > 4) {
            options.remove(pick(List.copyOf(options.keySet())));
        }
        options.put(
                option.name(),
                Options.format(option, random.nextLong(option.min(), Math.min(option.max(), option.min() + 40) + 1)));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Test
    void aChangedPassInvalidatesTheCache() throws Exception {
        Path passes = project.copyOfModule(UnrollLoops.class);
        String classPath = passes + File.pathSeparator + System.getProperty("java.class.path");
        assertThat(runApart(classPath)).contains("Compiled 5 distinct");
        assertThat(runApart(classPath)).contains("Compiled 0 distinct");

        Path pass = passes.resolve(UnrollLoops.class.getName().replace('.', '/') + ".class");
        String summary = new UnrollLoops().summary();
        String code = Files.readString(pass, StandardCharsets.ISO_8859_1);
        Files.writeString(pass, code.replace(summary, "?" + summary.substring(1)), StandardCharsets.ISO_8859_1);
        assertThat(runApart(classPath)).contains("Compiled 5 distinct");
    }

    private String runApart(String classPath) throws IOException {
        Process run = project.startRun(classPath, "--replace");
        return new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
}
