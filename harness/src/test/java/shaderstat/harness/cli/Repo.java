package shaderstat.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A git repository with a corpus in {@code shaders}, and a gate on it. The database lies beside the repository. */
record Repo(Path top) {
    static Repo create(Path top) {
        Repo repo = new Repo(top);
        repo.write(".gitignore", "*.gen.h\n");
        repo.git("init", "-q", "--template=", "-b", "main");
        return repo;
    }

    static String sines(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "a = sin(a * " + i + ".5) + v;\n")
                .collect(Collectors.joining());
    }

    /** A fragment shader whose {@code main} has {@code v} to read and {@code a} to change. */
    static String frag(String declarations, String body) {
        return "#version 450\n" + declarations + "\nlayout(location = 0) in vec4 v;\nlayout(location = 0) out vec4 o;\n"
                + "void main() { vec4 a = v;\n" + body + "o = a; }\n";
    }

    static String frag(int sines) {
        return frag("", sines(sines));
    }

    Repo write(String name, String text) {
        try {
            Files.createDirectories(top.resolve(name).getParent());
            Files.writeString(top.resolve(name), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Repo link(String name, Object target) throws IOException {
        Files.createDirectories(top.resolve(name).getParent());
        Files.deleteIfExists(top.resolve(name));
        Files.createSymbolicLink(top.resolve(name), Path.of(target.toString()));
        return this;
    }

    Repo delete(String name) throws IOException {
        Files.delete(top.resolve(name));
        return this;
    }

    Repo commit() {
        git("add", "-A");
        git("commit", "-q", "--allow-empty", "-m", "Change");
        return this;
    }

    /** Records the repository in this folder as a submodule. */
    Repo register(String folder) {
        git("config", "-f", ".gitmodules", "submodule." + folder + ".path", folder);
        return this;
    }

    String git(String... arguments) {
        List<String> command = new ArrayList<>(List.of("git", "-c", "user.name=t", "-c", "user.email=t@example.org"));
        command.addAll(List.of("-c", "commit.gpgSign=false", "-c", "maintenance.auto=false"));
        command.addAll(List.of(arguments));
        try {
            Process git = new ProcessBuilder(command)
                    .directory(top.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(git.getInputStream().readAllBytes(), UTF_8);
            assertThat(git.onExit().join().exitValue()).as(output).isZero();
            return output.strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Cli cli(String command, Object... arguments) {
        List<Object> all = new ArrayList<>(List.of(command, "--db", top.resolveSibling("test.db")));
        all.addAll(List.of(arguments));
        return Cli.run(all.toArray());
    }

    Cli gate(Object before, Object... more) {
        List<Object> all =
                new ArrayList<>(List.of(top.resolve("shaders"), "--gpu", "navi21", "--before-corpus", before));
        all.addAll(List.of("--fail-on", "shader:Instrs>10%"));
        all.addAll(List.of(more));
        return cli("compare", all.toArray());
    }

    /** Gates the work tree, expects an exit code, and gives all that was printed. */
    String exits(int code, Object before, Object... more) {
        Cli gate = gate(before, more);
        assertThat(gate.exit()).as(gate.out() + gate.err()).isEqualTo(code);
        return gate.out() + gate.err();
    }
}
