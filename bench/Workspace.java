import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** The folder in which commands run. Made inputs stay there between calls, and databases do not. */
final class Workspace {
    private final Path folder;
    private final String shaderstat = Options.quote(Path.of("shaderstat").toAbsolutePath());
    private final String inputs = Options.quote(Path.of(System.getProperty("java.home"), "bin", "java")) + " -cp "
            + Options.quote(Path.of("target", "bench-classes").toAbsolutePath()) + " Inputs ";

    Workspace(Options options) {
        folder = Path.of(options.get("--work"), "scale-" + Double.parseDouble(options.get("--scale")))
                .toAbsolutePath();
    }

    void prepare() throws Exception {
        delete(db(""));
        Files.createDirectories(db(""));
        // The launcher builds and prepares on first use.
        execute(shaderstat + " passes");
    }

    String shaderstat() {
        return shaderstat;
    }

    Command ours(String arguments, Command.Setup... setups) {
        return Command.of(shaderstat + " " + arguments, setups);
    }

    /** An input that {@link Inputs} makes from these arguments. */
    Command.Setup made(String name, String arguments) {
        return input(name, inputs + arguments);
    }

    /** Made once, and kept. The line writes to OUT, which is renamed when it is whole. */
    Command.Setup input(String name, String line) {
        return () -> {
            if (!Files.exists(folder.resolve(name))) {
                delete(folder.resolve("partial"));
                execute(line.replace(" OUT", " partial"));
                Files.move(folder.resolve("partial"), folder.resolve(name));
            }
        };
    }

    Command.Setup stored(String db, Command maker) {
        return () -> {
            if (!Files.exists(db(db))) {
                time(maker);
            }
        };
    }

    Command.Setup copy(Command.Setup stored, String db) {
        return () -> {
            stored.run();
            fresh("copy").run();
            Files.copy(db(db), db("copy"));
            Files.copy(db(db + ".cache"), db("copy.cache"));
        };
    }

    /** Removes a database with all that is kept beside it. */
    Command.Setup fresh(String db) {
        return () -> {
            try (Stream<Path> files = Files.list(db(""))) {
                for (Path file : files.filter(
                                path -> path.getFileName().toString().startsWith(db))
                        .toList()) {
                    delete(file);
                }
            }
        };
    }

    void time(Command command) throws Exception {
        for (Command.Setup setup : command.setups()) {
            setup.run();
        }
        command.samples().add(execute(command.line()));
    }

    Command.Sample execute(String line) throws IOException, InterruptedException {
        Path errors = folder.resolve("errors.txt");
        ProcessBuilder builder = new ProcessBuilder("/usr/bin/time", "-f", "%M", "-o", "memory.txt", "sh", "-c", line)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("output.txt").toFile())
                .redirectError(errors.toFile());
        long start = System.nanoTime();
        int exit = builder.start().waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (exit != 0) {
            throw new IOException("exit " + exit + " from: " + line + "\n" + Files.readString(errors));
        }
        return new Command.Sample(
                seconds,
                Long.parseLong(Files.readString(folder.resolve("memory.txt")).strip()));
    }

    Path db(String name) {
        return folder.resolve("db").resolve(name);
    }

    private static void delete(Path root) throws IOException {
        if (Files.exists(root)) {
            try (Stream<Path> all = Files.walk(root)) {
                for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }
}
