import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** Compiles the files beside it and starts {@code Suite}, since Java 17 runs only a single file from source. */
final class Benchmark {
    public static void main(String[] args) throws Exception {
        File[] sources = new File("bench").listFiles((folder, name) -> name.endsWith(".java"));
        if (sources == null) {
            System.err.println("Run the benchmark from the top of the checkout.");
            System.exit(2);
        }
        Path classes = Files.createDirectories(Path.of("target", "bench-classes"));
        List<String> arguments = new ArrayList<>(List.of("-d", classes.toString()));
        for (File source : sources) {
            arguments.add(source.getPath());
        }
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
            System.exit(3);
        }
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            loader.loadClass("Suite").getMethod("main", String[].class).invoke(null, (Object) args);
        }
    }
}
