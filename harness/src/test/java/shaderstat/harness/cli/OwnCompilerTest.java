package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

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
import shaderstat.corpus.compiler.Installation;

/** {@code [[compiler]]} with a command, for which glslc stands, and {@code --build}. */
class OwnCompilerTest {
    private static final String SHADER = """
            #version 450
            #include "taps.h"
            layout(location = 0) in vec4 v;
            layout(location = 0) out vec4 o;
            void main() { o = v; for (int i = 0; i < TAPS * SCALE; i++) o = sin(o) + v; }
            """;

    @TempDir
    Path project;

    @BeforeEach
    void writeProject() throws IOException {
        write("include/taps.h", "#define TAPS 2\n");
        write("shaders/-blur.frag", SHADER);
        write("shaders/permutations.toml", "[[shader]]\nfile = '*.frag'\ndefines = { SCALE = [1, 2] }\n");
        write("cc.sh", "echo started >> '" + project.resolve("log") + "'\nexec glslc -g \"$@\"\n");
        write(".gitignore", "log\nshaderstat.*\n");
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(project.resolve(name).getParent());
        Files.writeString(project.resolve(name), text);
    }

    private void configure(String tables) throws IOException {
        write("shaderstat.toml", "corpus = ['shaders']\ngpus = ['navi21']\n" + tables);
    }

    private void useGlslc(String more) throws IOException {
        assumeTrue(Installation.find("glslc", project).isPresent(), "glslc is not installed");
        configure("[[compiler]]\nfiles = '*.{frag,fx}'\n"
                + "command = ['sh', 'cc.sh', '-I', 'include', '{input}', '-o', '{output}']\n" + more);
    }

    private Cli cli(Object... arguments) {
        List<Object> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--config", project.resolve("shaderstat.toml")));
        return Cli.run(all.toArray());
    }

    private Cli run(Object... more) {
        List<Object> all = new ArrayList<>(List.of("run", "--name", "r", "--replace"));
        all.addAll(List.of(more));
        return cli(all.toArray());
    }

    private Cli gate(Object... more) {
        List<Object> all = new ArrayList<>(List.of("compare", "--before-corpus", "HEAD", "--fail-on", "Instrs>1%"));
        all.addAll(List.of(more));
        return cli(all.toArray());
    }

    private void commit() throws Exception {
        String script = "git init -q && git add -A && git -c user.name=t -c user.email=t@example.com commit -qm x";
        assertThat(new ProcessBuilder("sh", "-c", script)
                        .directory(project.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    private int starts() throws IOException {
        return Files.readAllLines(project.resolve("log")).size();
    }

    @Test
    void eachSideCompilesItsOwnHeadersWithTheWorkingFoldersCommand() throws Exception {
        useGlslc("");
        String script = Files.readString(project.resolve("cc.sh"));
        write("cc.sh", "exit 9");
        commit();
        write("cc.sh", script);
        assertThat(gate().err())
                .contains("compare-before: 2 shaders, 2 ok", "script that compiles -blur.frag was edited");

        commit();
        write("cc.sh", "# A comment.\n" + script);
        assertThat(gate().exit()).isZero();

        write("include/taps.h", "#define TAPS 4\n");
        Cli gated = gate();
        assertThat(gated.err()).contains("compare-before: 2 shaders, 2 ok");
        assertThat(gated.exit()).isEqualTo(1);
    }

    @Test
    void aScriptBehindALauncherIsTheWorkingFoldersToo() throws Exception {
        useGlslc("");
        write(
                "shaderstat.toml",
                Files.readString(project.resolve("shaderstat.toml")).replace("'sh'", "'env', 'sh'"));
        String script = Files.readString(project.resolve("cc.sh"));
        write("cc.sh", "exit 9");
        commit();
        write("cc.sh", script);

        assertThat(gate().err()).contains("compare-before: 2 shaders, 2 ok");
    }

    @Test
    void aCommandIsCachedOnlyOnTheUsersWordOfWhatItReads() throws IOException {
        useGlslc("");
        run();
        run();
        assertThat(starts()).isEqualTo(4);

        useGlslc("reads = ['options.txt']");
        write("options.txt", "1");
        run();
        run();
        assertThat(starts()).isEqualTo(6);
        for (String file : List.of("options.txt", "include/taps.h", "cc.sh")) {
            int before = starts();
            write(file, Files.readString(project.resolve(file)) + "\n");
            run();
            assertThat(starts()).as(file).isEqualTo(before + 2);
        }
    }

    @Test
    void neitherBlamingAgainNorAnotherGpuStartsTheCompiler() throws Exception {
        useGlslc("reads = []");
        commit();
        write("include/taps.h", "#define TAPS 4\n");
        gate();
        int cold = starts();

        assertThat(gate().exit()).isEqualTo(1);
        assertThat(run("--gpu", "polaris10").exit()).isZero();
        assertThat(starts()).isEqualTo(cold);
        run("--no-cache");
        assertThat(starts()).isEqualTo(cold + 2);
    }

    @Test
    void anErrorNamesTheCorpussFileAndItsLine() throws IOException {
        useGlslc("");
        write("include/taps.h", "\nfloat x = nothing;\n");
        Files.createDirectory(project.resolve(".git"));

        assertThat(run().err())
                .contains("2 shaders of 1 file", "../include/taps.h:2: error", "[in: float x = nothing;]");
    }

    @Test
    void theOutputSaysWhatAFileOfAnUnknownLanguageHolds() throws IOException {
        useGlslc("");
        write("cc.sh", "exec glslc -fshader-stage=comp \"$@\"");
        write("shaders/clear.fx", "#version 450\nvoid main() {}");

        run("--include", "*.fx");
        assertThat(cli("export", "r").out()).contains("clear.fx,cs,ok");
    }

    @Test
    void twoBuildsOfACompilerAreComparedAndRecorded() throws IOException {
        useGlslc("");
        configure("[[compiler]]\nfiles = '*.frag'\ncommand = ['glslc', '-Iinclude', '{input}', '-o', '{output}']");
        write("newer", "#!/bin/sh\nexec glslc \"$@\" -DSCALE=3\n");
        assertThat(project.resolve("newer").toFile().setExecutable(true)).isTrue();

        assertThat(cli("compare", "--after-compiler", project.resolve("newer"), "--fail-on", "Instrs>1%")
                        .exit())
                .isEqualTo(1);
        assertThat(cli("runs", "compare-after").out()).containsPattern("source-compiler=\\w+ \\p{XDigit}{12}");
    }

    @Test
    void aMacroFromTheCommandLineIsRecordedSoThatExplainFindsTheShaderAgain() throws IOException {
        configure("[sources]\ninclude-dirs = ['include']");
        Files.delete(project.resolve("shaders/permutations.toml"));

        assertThat(run().err()).contains("nothing defines SCALE");
        assertThat(run("-DSCALE=2").exit()).isZero();
        assertThat(cli("explain", "./-blur.frag/fs", "r").out()).contains("sin(o)");
    }

    @Test
    void aForcedIncludeThatOnlyTheProjectsFileNamesIsTheCommitsToo() throws Exception {
        configure("[sources]\ninclude-dirs = ['include']\nforce-include = ['scale.txt']");
        Files.delete(project.resolve("shaders/permutations.toml"));
        write("scale.txt", "#define SCALE 1");
        commit();
        write("scale.txt", "#define SCALE 3");

        Cli gated = gate();
        assertThat(gated.err()).contains("compare-before: 1 shader, 1 ok");
        assertThat(gated.exit()).isEqualTo(1);
    }

    @Test
    void eachSideRunsItsOwnGenerator() throws Exception {
        configure("[sources]\ninclude-dirs = ['include']");
        String generator =
                "printf '[[shader]]\\nfile=\"*.frag\"\\nname=\"wide\"\\ndefines=[\"SCALE=%s\"]' > shaders/permutations.toml";
        write(".gitignore", "permutations.toml\nshaderstat.*\n");
        write("list.sh", generator.formatted(1));
        commit();
        write("list.sh", generator.formatted(3));

        // The build runs in the working folder, which only another process can have elsewhere.
        Process compare = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "compare",
                        "--before-corpus=HEAD",
                        "--build=sh list.sh",
                        "--fail-on=shader:Instrs>1%")
                .directory(project.toFile())
                .redirectErrorStream(true)
                .start();

        assertThat(compare.inputReader().lines()).anyMatch(line -> line.contains("-blur.frag@wide/fs"));
        assertThat(compare.waitFor()).isEqualTo(1);
    }

    @Test
    void aBuildThatFailsEndsTheCommandWithItsOutput() throws IOException {
        configure("");
        Cli failed = run("--build", "echo no generator; exit 4");

        assertThat(failed.exit()).isEqualTo(2);
        assertThat(failed.err()).contains("--build exited with 4", "  no generator");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            use = 'dxx' | dxc
            command = 'glslc {input} -o {output}' | no shell
            command = ['glslc', '{input}', '{output}', '{stgae}'] | unknown placeholder {stgae}
            command = ['no-such-compiler', '{input}', '{output}'] | there is no program 'no-such-compiler'
            args = ['-O'] | takes -D, -I and --target-env=
            """)
    void aMistakeInTheTableIsNamed(String line, String message) throws IOException {
        configure("[[compiler]]\nfiles = '*.frag'\n" + line);
        Cli refused = run();

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains(message);
    }

    /** The compiler then gets copies of the sources, as it does whenever an edit is tried alone. */
    @Test
    void anIncludeInTheWrongLetterCaseIsFound() throws IOException {
        useGlslc("");
        write("shaders/-blur.frag", SHADER.replace("taps.h", "../Include/Taps.h"));

        assertThat(run().err()).contains("2 shaders, 2 ok");
    }
}
