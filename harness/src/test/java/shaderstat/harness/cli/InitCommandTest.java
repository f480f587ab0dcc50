package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.harness.ProjectConfig;
import shaderstat.harness.vulkan.Radv;

class InitCommandTest {
    @TempDir
    Path project;

    private Path config() {
        return project.resolve(ProjectConfig.FILE_NAME);
    }

    private void shader(String name) throws IOException {
        Files.createDirectories(project.resolve(name).getParent());
        Files.writeString(project.resolve(name), "#version 450\nvoid main() {}\n");
    }

    @ParameterizedTest
    @CsvSource({
        "assets/shaders/sky/a.frag build/shaders/a.frag, assets/shaders, ''",
        "src/gpu/a/a.frag src/gpu/b/b.frag, src/gpu, ''",
        "a.frag ui/b.frag third_party/lib/c.frag, ., third_party",
        "build/gen/a.frag, build/gen, ''"
    })
    void findsTheProjectsOwnShaders(String files, String folder, String exclude) throws IOException {
        for (String file : files.split(" ", -1)) {
            shader(file);
        }
        assertThat(Cli.run("init", "--config", config(), "--gpu", "navi21").exit())
                .isZero();

        ProjectConfig written = ProjectConfig.read(config());
        assertThat(written.corpus()).containsExactly(project.resolve(folder));
        assertThat(String.join(" ", written.exclude())).isEqualTo(exclude);
    }

    @Test
    void everyCommentedSettingIsValidOnceItIsUncommented() throws IOException {
        shader("my \"100%\" shaders/a.frag");
        Cli.run("init", "--config", config(), "--gpu", "polaris10,navi31");
        Files.writeString(config(), Files.readString(config()).replaceAll("(?m)^# (?=[\\w-]+ = |\\[)", ""));

        ProjectConfig written = ProjectConfig.read(config());
        assertThat(written.corpus()).containsExactly(project.resolve("my \"100%\" shaders"));
        assertThat(written.gpus()).containsExactly("polaris10", "navi31");
        assertThat(written.gates().tables("accept")).hasSize(1);
        assertThat(new GateOptions().gates(written).rules()).hasSize(2);
    }

    @Test
    void includeFoldersAreFoundAndTheRestIsExplained() throws IOException {
        shader("shaders/a.frag");
        shader("engine/include/gfx/outer.h");
        shader("common/inner.h");
        Files.writeString(project.resolve("engine/include/gfx/outer.h"), "#include <inner.h>\n");
        Files.writeString(project.resolve("shaders/a.frag"), "#version 450\n#include <gfx/outer.h>\n");
        Files.writeString(project.resolve("shaders/b.frag"), "#version 450\nvoid main() { int n = TAPS; }");
        Files.writeString(project.resolve("Tool.cs"), "class Tool {}");

        Cli init = Cli.run("init", "--config", config(), "--gpu", "navi21");

        assertThat(init.err()).contains("shaders: 1 of 2 shaders compile", "nothing defines TAPS");
        assertThat(config()).content().contains("include-dirs = [\"engine/include\", \"common\"]");
        assertThat(Cli.run("run", "--config", config(), "--name", "r").err()).contains("2 shaders, 1 ok");
    }

    @Test
    void anExistingFileIsKeptUnlessReplacingIsAskedFor() throws IOException {
        shader("a.frag");
        Files.writeString(config(), "mine");

        assertThat(Cli.run("init", "--config", config()).exit()).isEqualTo(2);
        assertThat(config()).hasContent("mine");
        assertThat(Cli.run("init", "--config", config(), "--replace").exit()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"gitlab, .gitlab-ci.yml", "github, .github/workflows/shaders.yml"})
    void ciGetsEveryFileThatItsJobsNameAndFourVendorsDrivers(String host, String pipeline) throws IOException {
        shader("shaders/a.frag");

        assertThat(Cli.run("init", "--config", config(), "--ci", host).exit()).isZero();

        assertThat(ProjectConfig.read(config()).gpus()).containsExactly("navi21", "ad102", "a750", "m1");
        assertThat(ProjectConfig.read(config()).backend()).isEqualTo("vulkan");
        List<Path> pending = new ArrayList<>(List.of(project.resolve(pipeline)));
        for (int i = 0; i < pending.size(); i++) {
            Pattern.compile("(?:ci/shaderstat|\\))/(\\w+\\.(?:sh|yml))")
                    .matcher(Files.readString(pending.get(i)))
                    .results()
                    .map(name -> project.resolve("ci/shaderstat/" + name.group(1)))
                    .forEach(file -> {
                        if (!pending.contains(file)) {
                            pending.add(file);
                        }
                    });
        }
        assertThat(pending).contains(project.resolve("ci/shaderstat/http.sh"));
    }

    @Test
    void ciNamesAShaderThatNoneOfItsDriversCompiles() throws Exception {
        shader("shaders/plain.frag");
        Files.writeString(project.resolve("shaders/doubles.frag"), """
                #version 450
                layout(binding = 0) uniform U { double d; };
                layout(location = 0) out float o;
                void main() { o = float(d * d); }""");

        Cli init = DocPage.run(
                "export SHADERSTAT_MESA='" + Radv.currentMesa() + "'; shaderstat init --ci github --gpu m1", project);

        assertThat(init.out())
                .contains("No driver compiles 1 shader", "doubles.frag")
                .doesNotContain("plain.frag");
    }

    @Test
    void ciReplacesNoFileAndSaysWhatToAddToAPipeline() throws IOException {
        Files.writeString(config(), "mine");
        Path pipeline = Files.writeString(project.resolve(".gitlab-ci.yml"), "test:\n  only: [merge_requests]\n");

        Cli init = Cli.run("init", "--config", config(), "--ci", "gitlab");

        assertThat(init.err()).contains("- local: ci/shaderstat/gitlab.yml", "rules:");
        assertThat(config()).hasContent("mine");
        assertThat(pipeline).hasContent("test:\n  only: [merge_requests]\n");
    }

    @Test
    void nothingIsWrittenWithoutShadersOrForAnUnknownGpu() throws IOException {
        assertThat(Cli.run("init", "--config", config()).err()).contains("no shaders below");
        shader("a.frag");
        assertThat(Cli.run("init", "--config", config(), "--gpu", "navi99").exit())
                .isEqualTo(2);
        assertThat(config()).doesNotExist();
    }

    @Test
    void theCompletionScriptCompletesACommandsOptionsInBash() throws IOException {
        Path script = Files.writeString(
                project.resolve("completion"), Cli.run("completion").out());
        String typed = "COMP_WORDS=(shaderstat diff --fail); COMP_CWORD=2; COMP_LINE='shaderstat diff --fail'";
        Process bash = new ProcessBuilder(
                        "bash",
                        "-c",
                        ". \"$0\"; " + typed + "; _complete_shaderstat; echo $COMPREPLY",
                        script.toString())
                .start();

        assertThat(bash.getInputStream()).hasContent("--fail-on");
    }
}
