package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Small corpora for the commands that compile, and a database to run those commands on. */
record Corpora(Path dir) {
    /** A compute shader with one loop of this many trips, which divides on each and so costs more unrolled. */
    static String looping(int trips) {
        return """
            #version 450
            layout(local_size_x = 64) in;
            layout(binding = 0) buffer Data { float values[]; };
            void main() {
                float x = values[gl_GlobalInvocationID.x];
                for (int i = 0; i < %d; i++) { x = sin(x) / (x + 3.0); }
                values[gl_GlobalInvocationID.x] = x;
            }
            """.formatted(trips);
    }

    static String straight(String expression) {
        return """
            #version 450
            layout(location = 0) in float x;
            layout(location = 0) out float y;
            void main() { y = %s; }
            """.formatted(expression);
    }

    static Path sharedSpirv() {
        Path folder = Path.of(System.getProperty("shaderstat.shared", "shared"), "data", "spirv");
        assumeTrue(Files.isDirectory(folder), "the shared data is absent");
        return folder;
    }

    Path shaders() {
        return dir.resolve("shaders");
    }

    /** Loops of 4, 12 and 24 trips, and two shaders with none. */
    Corpora withFive() throws IOException {
        for (int trips : new int[] {4, 12, 24}) {
            write("shaders/loops/t" + trips + ".comp", looping(trips));
        }
        write("shaders/flat/double.frag", straight("x + x"));
        write("shaders/flat/sine.frag", straight("sin(x)"));
        return this;
    }

    Path write(String path, String text) throws IOException {
        Path file = dir.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** Runs a command on this folder's database. */
    Cli cli(String command, Object... args) {
        var all = new ArrayList<Object>(List.of(command, "--db", dir.resolve("test.db")));
        all.addAll(List.of(args));
        return Cli.run(all.toArray());
    }

    /** Runs a command on this folder's shaders, for navi21. */
    Cli compile(String command, Object... args) {
        var all = new ArrayList<Object>(List.of(shaders(), "--gpu", "navi21"));
        all.addAll(List.of(args));
        return cli(command, all.toArray());
    }

    /** Starts a run named "apart" in a process of its own. */
    Process startRun(String classPath, String... options) throws IOException {
        var args = new ArrayList<>(List.of("run", "shaders", "--gpu", "navi21", "--name", "apart", "--db", "test.db"));
        args.addAll(List.of(options));
        return Histories.processOn(classPath, List.of(), args.toArray())
                .directory(dir.toFile())
                .start();
    }

    String export(String run) {
        Cli export = cli("export", run);
        assertThat(export.exit()).as(export.err()).isZero();
        return export.out();
    }

    void commitAll() throws IOException, InterruptedException {
        for (String command : List.of(
                "init -q", "add -A -- . :!test.db*", "-c user.name=t -c user.email=t@example.com commit -qm state")) {
            var words = new ArrayList<>(List.of(("git " + command).split(" ")));
            Process git = new ProcessBuilder(words)
                    .directory(dir.toFile())
                    .redirectErrorStream(true)
                    .start();
            assertThat(git.waitFor()).as(command).isZero();
        }
    }

    /** A copy of the classes and resources of a module, to make another build of. */
    Path copyOfModule(Class<?> member) throws Exception {
        Path location = Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
        Path copy = dir.resolve("module");
        try (FileSystem jar = Files.isDirectory(location) ? null : FileSystems.newFileSystem(location)) {
            Path root = jar == null ? location : jar.getPath("/");
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.toList()) {
                    Files.copy(file, copy.resolve(root.relativize(file).toString()));
                }
            }
        }
        return copy;
    }
}
