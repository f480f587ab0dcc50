import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The benchmark's command line. Paths come back quoted for the shell. */
record Options(Map<String, String> values) {
    private static final String USAGE = """
            Usage, from the top of the checkout:  java bench/Benchmark.java --shared DIR [OPTION VALUE]...
              --shared DIR          the folder with data/ and tools/
              --spirv-tools DIR     where spirv-opt and spirv-as are (default: on the PATH)
              --replay FILE         fossilize-replay (default: on the PATH)
              --report-fossil FILE  shader-db's report-fossil.py (default: in this folder)
              --shader-db DIR       shader-db, with its run built (default: shader-db)
              --mesa DIR            a root file system with Mesa and its shims, for both sides (default: the installed)
              --icd FILE            RADV's manifest, for both sides, where there is no --mesa
              --python FILE         default: python3
              --rows A,B            only rows whose names start with one of these; 'list' prints the names
              --repeats N           default: 3
              --slow-repeats N      for a command that takes over 10 s or has no target (default: 1)
              --scale X             multiplies the size of every made input, for a quick trial (default: 1)
              --work DIR            keeps made inputs between calls; needs 2 GB (default: target/bench)
            """;

    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("--shared", ""),
            Map.entry("--spirv-tools", ""),
            Map.entry("--replay", "fossilize-replay"),
            Map.entry("--report-fossil", "report-fossil.py"),
            Map.entry("--shader-db", "shader-db"),
            Map.entry("--mesa", ""),
            Map.entry("--icd", ""),
            Map.entry("--python", "python3"),
            Map.entry("--rows", ""),
            Map.entry("--repeats", "3"),
            Map.entry("--slow-repeats", "1"),
            Map.entry("--scale", "1"),
            Map.entry("--work", "target/bench"));

    static Options parse(String[] args) {
        Options options = new Options(new HashMap<>(DEFAULTS));
        for (int i = 0; i < args.length; i += 2) {
            if (i + 1 == args.length || options.values.replace(args[i], args[i + 1]) == null) {
                refuse(USAGE);
            }
        }
        if (!options.has("--shared")) {
            refuse(USAGE);
        }
        return options;
    }

    String get(String option) {
        return values.get(option);
    }

    boolean has(String option) {
        return !get(option).isEmpty();
    }

    int scaled(int size) {
        return (int) Math.ceil(size * Double.parseDouble(get("--scale")));
    }

    /** A path below the folder that an option names. */
    String below(String option, String path) {
        return quote(Path.of(get(option), path).toAbsolutePath());
    }

    String shared(String path) {
        return below("--shared", path);
    }

    String spirvTool(String name) {
        return has("--spirv-tools") ? below("--spirv-tools", name) : name;
    }

    /** A name that is no file here is left for the shell to find. */
    String file(String option) {
        Path path = Path.of(get(option));
        return quote(Files.exists(path) ? path.toAbsolutePath() : path);
    }

    static String quote(Path path) {
        return "'" + path.toString().replace("'", "'\\''") + "'";
    }

    static void refuse(String message) {
        System.err.println(message);
        System.exit(2);
    }
}
