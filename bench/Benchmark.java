import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Times shaderstat's commands beside its peers, and prints the tables of docs/performance.md. */
final class Benchmark {
    private static final String USAGE = """
            Usage, from the top of the checkout:  java bench/Benchmark.java --shared DIR [OPTION VALUE]...
              --shared DIR          the folder with data/ and tools/
              --spirv-tools DIR     where spirv-opt and spirv-as are (default: on the PATH)
              --replay FILE         fossilize-replay (default: on the PATH)
              --report-fossil FILE  shader-db's report-fossil.py (default: in this folder)
              --python FILE         default: python3
              --icd FILE            RADV's manifest, for both sides (default: Debian's for x86-64)
              --rows A,B            only rows whose names start with one of these; 'list' prints the names
              --repeats N           default: 3
              --slow-repeats N      for a command that takes over 10 s or has no target (default: 1)
              --scale X             multiplies the size of every made input, for a quick trial (default: 1)
              --work DIR            keeps made inputs between calls; needs 2 GB (default: target/bench)
            """;

    private static final Map<String, String> OPTIONS = new HashMap<>(Map.of(
            "--spirv-tools", "",
            "--replay", "fossilize-replay",
            "--report-fossil", "report-fossil.py",
            "--python", "python3",
            "--icd", "/usr/share/vulkan/icd.d/radeon_icd.x86_64.json",
            "--rows", "",
            "--repeats", "3",
            "--slow-repeats", "1",
            "--scale", "1",
            "--work", "target/bench"));

    private static final double SLOW_SECONDS = 10;
    private static final int FEW_ROWS = 420;
    private static final String COMMANDS = "| Command | Inputs | Small | Large |";
    private static final String GPU = " --gpu navi21";
    private static final String EXPLAINED = "amethyst-0/amethyst_rendy__compiled__fragment__pbr.frag.spv/fs";

    /** Untimed work that a command needs done first. */
    private interface Setup {
        void run() throws Exception;
    }

    private record Sample(double seconds, long kibibytes) {}

    /** A line of shell, run in the work folder, and its timings. Rows that share a command share its timings. */
    private record Command(String line, List<Setup> setups, List<Sample> samples) {
        double seconds() {
            double[] sorted = samples.stream().mapToDouble(Sample::seconds).sorted().toArray();
            return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
        }

        double megabytes() {
            return samples.stream().mapToLong(Sample::kibibytes).max().orElseThrow() * 1.024e-3;
        }
    }

    /** Makes a row's cells from its commands, once they are timed. */
    private interface Cells {
        String text();
    }

    private record Row(String name, String heading, List<Command> commands, Cells cells) {}

    private final List<Row> rows = new ArrayList<>();
    private final double scale = Double.parseDouble(OPTIONS.get("--scale"));
    private final int many = scaled(134_572);
    private final Path work = Path.of(OPTIONS.get("--work"), "scale-" + scale).toAbsolutePath();
    private final String shaderstat = quote(Path.of("shaderstat").toAbsolutePath());
    private final String inputs = quote(Path.of(System.getProperty("java.home"), "bin", "java")) + " "
            + quote(Path.of("bench", "Inputs.java").toAbsolutePath());
    private final String spirv = shared("data/spirv");
    private final Setup fewShaders = input("few", inputs + " corpus " + spirv + " OUT 20");
    private final Setup manyShaders = input("many", inputs + " corpus " + spirv + " OUT " + many);
    private final Command firstRunOfMany = ours("run many --name first --db db/many" + GPU, manyShaders, fresh("many"));
    private final Setup storedMany = stored("many", firstRunOfMany);

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < args.length; i += 2) {
            if (i + 1 == args.length || !(OPTIONS.containsKey(args[i]) || args[i].equals("--shared"))) {
                refuse(USAGE);
            }
            OPTIONS.put(args[i], args[i + 1]);
        }
        if (!OPTIONS.containsKey("--shared") || !Files.exists(Path.of("bench", "Inputs.java"))) {
            refuse(USAGE);
        }
        Benchmark benchmark = new Benchmark();
        benchmark.addCompiling();
        benchmark.addReporting();
        benchmark.addGrowth();
        benchmark.addCompilingCommands();
        benchmark.addOtherCommands();
        System.exit(benchmark.report() ? 0 : 1);
    }

    private void addCompiling() {
        String foz = shared("data/mixed.foz");
        int copies = scaled(10);
        Setup copied = input("copies.foz", inputs + " archive " + foz + " OUT " + copies);
        String optimise = spirvTool("spirv-opt") + " -O --skip-validation -o /dev/null";
        // 123 is xargs' word that some module was refused, as a few are.
        String each = "find " + spirv + " -name '*.spv' -print0 | xargs -0 -P2 -n1 " + optimise + " || [ $? = 123 ]";
        Command spirvOpt = command(each, () -> execute(spirvTool("spirv-opt") + " --version"));
        Command uncached = uncached(spirv);
        Command replay = replay(foz);
        String driver = foz + " --backend vulkan --icd " + file("--icd");

        ratio("run-spirv", "Uncached `run` of data/spirv", uncached, "`spirv-opt -O` under `xargs -P2`", spirvOpt, 5);
        ratio("run-foz", "Uncached `run` of mixed.foz", uncached(foz), "`fossilize-replay`", replay, 2);
        ratio("run-copies", "The same, of " + copies + " distinct copies", uncached("copies.foz", copied),
                "`fossilize-replay`", replay("copies.foz", copied), 5);
        ratio("rerun-spirv", "`run` of data/spirv again", again("spirv", spirv), "our uncached run", uncached, 5);
        String lowerLimit = "run many --name second --set unroll.max-iterations=16 --db db/copy" + GPU;
        ratio("rerun-limit", "`run` of " + count(many) + " shaders with another unroll limit",
                ours(lowerLimit, copy(storedMany, "many")), "our first run", firstRunOfMany, 5);
        ratio("vulkan-run", "Uncached `run` of mixed.foz on RADV", uncached(driver),
                "`fossilize-replay`", replay, 1 / 1.3);
        ratio("vulkan-rerun", "The same again, cached", again("vulkan", driver), "`fossilize-replay`", replay, 5);
    }

    private void addReporting() {
        int most = scaled(707_053);
        Command peer = reportFossil(many);
        ratio("diff-stored", "`diff` of two stored runs of " + count(many), onImported("diff a b", many),
                "`report-fossil.py`", peer, 10);
        ratio("diff-csv-many", "`diff` of two CSVs of " + count(many) + " rows",
                ours("diff " + csvs(many), tables(many)), "`report-fossil.py`", peer, 4);
        ratio("diff-csv-most", "`diff` of two CSVs of " + count(most) + " rows",
                ours("diff " + csvs(most), tables(most)), "`report-fossil.py`", reportFossil(most), 8);
    }

    private void addGrowth() {
        String heading = "| Check | Measured | Limit | Met |";
        rows.add(new Row("memory", heading, List.of(firstRunOfMany), () -> format(
                "| Peak memory, `run` of %s distinct shaders | %.0f MB | 1,000 MB | %s |",
                count(many), firstRunOfMany.megabytes(), yesOrNo(firstRunOfMany.megabytes() < 1000))));
        Map<String, Integer> units = Map.of("straight", 10_000, "loops", 2000, "branches", 4000);
        for (String shape : List.of("straight", "loops", "branches")) {
            int size = scaled(units.get(shape));
            List<Command> runs = Stream.of(1, size, 10 * size).map(n -> runOfOneShader(shape, n)).toList();
            rows.add(new Row("growth-" + shape, heading, runs, () -> {
                double[] seconds = runs.stream().mapToDouble(Command::seconds).toArray();
                // Start-up is taken off both, or it would hide any growth.
                double growth = (seconds[2] - seconds[0]) / (seconds[1] - seconds[0]);
                String met = yesOrNo(growth > 0 && growth <= 12);
                return format("| Time of %,d units over %,d: %s | %.1fx (%.2f s, %.2f s; start %.2f s) | 12x | %s |",
                        10 * size, size, shape, growth, seconds[2], seconds[1], seconds[0], met);
            }));
        }
    }

    private void addCompilingCommands() {
        String runs = "runs of 20 and " + count(many);
        Setup storedFew = stored("few", ours("run few --name first --db db/few" + GPU, fewShaders));
        sizes("run", runs, uncached("few", fewShaders), firstRunOfMany);
        String explain = "explain " + EXPLAINED + " first --db db/";
        sizes("explain", runs, ours(explain + "few", storedFew), ours(explain + "many", storedMany));
        sizes("merge", "two shards of " + runs, merge("few", storedFew), merge("many", storedMany));

        String shaders = "20 and 3,629 shaders";
        String compare = "compare %s --before no-unroll --after default --db db/%s" + GPU;
        String sweep = "sweep %s --set unroll.max-iterations=8,16,32,64 --db db/%s" + GPU;
        for (String line : List.of(compare, sweep)) {
            Command small = ours(line.formatted("few", "new"), fewShaders, fresh("new"));
            sizes(line.split(" ")[0], shaders, small, ours(line.formatted(spirv, "new"), fresh("new")));
        }
        String bisect = "bisect compare-before compare-after --db db/copy";
        sizes("bisect", shaders,
                ours(bisect, copy(stored("pair", ours(compare.formatted("few", "pair"), fewShaders)), "pair")),
                ours(bisect, copy(stored("pairs", ours(compare.formatted(spirv, "pairs"))), "pairs")));
        // Interpreting is far slower than compiling.
        Setup some = input("some", inputs + " corpus " + spirv + " OUT 200");
        sizes("verify", "20 and 200 shaders", ours("verify few" + GPU, fewShaders), ours("verify some" + GPU, some));
    }

    private void addOtherCommands() {
        String runs = "runs of " + FEW_ROWS + " and " + count(many);
        for (String format : List.of("text", "commit", "markdown", "json", "csv", "html", "junit", "shader-db")) {
            String line = "diff a b --format " + format;
            sizes("diff-" + format, runs, onImported(line, FEW_ROWS), onImported(line, many));
        }
        String dashboard = "dashboard --out db/new-site";
        for (String line : List.of("export a", "top a", "runs", "prune --keep-last 1", "calibrate a b", dashboard)) {
            sizes(line.split(" ")[0], runs, onImported(line, FEW_ROWS), onImported(line, many));
        }
        sizes("import", runs, importOne(FEW_ROWS), importOne(many));
        for (String line : List.of("demo --out db/new-demo", "gpus", "passes", "init " + spirv + " --config db/new.toml")) {
            Command command = ours(line, fresh("new"));
            String name = line.split(" ")[0];
            rows.add(new Row("command-" + name, COMMANDS, List.of(command),
                    () -> "| `" + name + "` | its own | " + cost(command) + " | |"));
        }
    }

    private void ratio(String name, String what, Command ours, String peerName, Command peer, double target) {
        String heading = "| Work | shaderstat | Beside | Its time | Ratio | Target | Met |";
        rows.add(new Row(name, heading, List.of(peer, ours), () -> {
            double ratio = peer.seconds() / ours.seconds();
            boolean lean = !name.startsWith("diff-csv") || ours.megabytes() <= peer.megabytes();
            String met = lean ? yesOrNo(ratio >= target) : "no: memory";
            return format("| %s | %s | %s | %s | %.2fx | %.2fx | %s |",
                    what, cost(ours), peerName, cost(peer), ratio, target, met);
        }));
    }

    private void sizes(String name, String what, Command small, Command large) {
        String shown = name.replace("diff-", "diff --format ");
        rows.add(new Row("command-" + name, COMMANDS, List.of(small, large),
                () -> format("| `%s` | %s | %s | %s |", shown, what, cost(small), cost(large))));
    }

    private Command onImported(String line, int size) {
        return ours(line + " --db db/" + size, imported(size), fresh("new"));
    }

    private Command importOne(int size) {
        return ours("import a-" + size + ".csv --name a --db db/new", tables(size), fresh("new"));
    }

    private Command uncached(String corpus, Setup... setups) {
        Command run = ours("run " + corpus + " --name a --no-cache --db db/new" + GPU, setups);
        run.setups().add(fresh("new"));
        return run;
    }

    private Command again(String db, String corpus) {
        Setup first = stored(db, ours("run " + corpus + " --name first --db db/" + db + GPU));
        return ours("run " + corpus + " --name second --db db/copy" + GPU, copy(first, db));
    }

    private Command runOfOneShader(String shape, int units) {
        String name = shape + "-" + units + ".spv";
        String assemble = spirvTool("spirv-as") + " --target-env vulkan1.1 text.spvasm -o OUT";
        return uncached(name, input(name, inputs + " shader " + shape + " text.spvasm " + units + " && " + assemble));
    }

    /** The shards come from the whole run's cache, which spares compiling them. */
    private Command merge(String corpus, Setup whole) {
        List<Setup> setups = new ArrayList<>(List.of(whole, fresh("new")));
        for (int shard = 1; shard <= 2; shard++) {
            String db = "shard" + shard + corpus;
            Setup cache = () -> Files.copy(db(corpus + ".cache"), db(db + ".cache"), REPLACE_EXISTING);
            String line = "run " + corpus + " --name a --shard " + shard + "/2 --db db/" + db + GPU;
            setups.add(stored(db, ours(line, cache)));
        }
        return ours("merge db/shard1" + corpus + " db/shard2" + corpus + " --db db/new", setups.toArray(Setup[]::new));
    }

    /** A driver can hang and eat memory, and the replay has no limits of its own. */
    private Command replay(String archive, Setup... setups) {
        String driver = "RADV_FORCE_FAMILY=navi21 MESA_SHADER_CACHE_DISABLE=true VK_ICD_FILENAMES=" + file("--icd");
        String replay = file("--replay") + " --num-threads 2 --enable-pipeline-stats replay.csv " + archive;
        return command("ulimit -v 8000000; " + driver + " timeout 600 " + replay, setups);
    }

    private Command reportFossil(int size) {
        return command(file("--python") + " " + file("--report-fossil") + " " + csvs(size), tables(size));
    }

    private static String csvs(int size) {
        return "a-" + size + ".csv b-" + size + ".csv";
    }

    private Setup tables(int size) {
        String grow = file("--python") + " " + shared("tools/scale-csv") + " ";
        return () -> {
            input("a-" + size + ".csv", grow + shared("data/reports/csv/mesa22.csv") + " OUT " + size).run();
            input("b-" + size + ".csv", grow + shared("data/reports/csv/mesa22-nosched.csv") + " OUT " + size).run();
        };
    }

    private Setup imported(int size) {
        String line = "import %1$s-" + size + ".csv --name %1$s --db db/" + size + GPU;
        String both = line.formatted("a") + " && " + shaderstat + " " + line.formatted("b");
        return stored("" + size, ours(both, tables(size)));
    }

    /** Made once, and kept. The line writes to OUT, which is renamed when it is whole. */
    private Setup input(String name, String line) {
        return () -> {
            if (!Files.exists(work.resolve(name))) {
                delete(work.resolve("partial"));
                execute(line.replace(" OUT", " partial"));
                Files.move(work.resolve("partial"), work.resolve(name));
            }
        };
    }

    private Setup stored(String db, Command maker) {
        return () -> {
            if (!Files.exists(db(db))) {
                time(maker);
            }
        };
    }

    private Setup copy(Setup stored, String db) {
        return () -> {
            stored.run();
            fresh("copy").run();
            Files.copy(db(db), db("copy"));
            Files.copy(db(db + ".cache"), db("copy.cache"));
        };
    }

    /** Removes a database with all that is kept beside it. */
    private Setup fresh(String db) {
        return () -> {
            try (Stream<Path> files = Files.list(db(""))) {
                for (Path file : files.filter(path -> path.getFileName().toString().startsWith(db)).toList()) {
                    delete(file);
                }
            }
        };
    }

    /** Returns whether every command ran. */
    private boolean report() throws Exception {
        if (OPTIONS.get("--rows").equals("list")) {
            rows.forEach(row -> System.out.println(row.name()));
            return true;
        }
        List<String> wanted = List.of(OPTIONS.get("--rows").split(","));
        rows.removeIf(row -> wanted.stream().noneMatch(row.name()::startsWith));
        if (rows.isEmpty()) {
            refuse("No row's name starts like that; see --rows list.");
        }
        delete(db(""));
        Files.createDirectories(db(""));
        // The launcher builds and prepares on first use.
        execute(shaderstat + " gpus");
        boolean allRan = true;
        String heading = "";
        for (Row row : rows) {
            if (!row.heading().equals(heading)) {
                heading = row.heading();
                System.out.println("\n" + heading + "\n" + heading.replaceAll("[^|]+", "---"));
            }
            try {
                measure(row);
                System.out.println(row.cells().text());
            } catch (IOException e) {
                System.out.println("| " + row.name() + " | failed |");
                System.err.println(e.getMessage());
                allRan = false;
            }
        }
        return allRan;
    }

    /** In turns, so that a drift in the machine's speed falls on both sides of a ratio. */
    private void measure(Row row) throws Exception {
        for (boolean more = true; more; ) {
            more = false;
            for (Command command : row.commands()) {
                boolean slow = !command.samples().isEmpty() && command.seconds() > SLOW_SECONDS;
                boolean sparing = slow || row.heading().equals(COMMANDS);
                int repeats = Integer.parseInt(OPTIONS.get(sparing ? "--slow-repeats" : "--repeats"));
                if (command.samples().size() < Math.max(1, repeats)) {
                    time(command);
                    more = true;
                }
            }
        }
    }

    private void time(Command command) throws Exception {
        for (Setup setup : command.setups()) {
            setup.run();
        }
        command.samples().add(execute(command.line()));
    }

    private Sample execute(String line) throws IOException, InterruptedException {
        Path errors = work.resolve("errors.txt");
        ProcessBuilder builder = new ProcessBuilder("/usr/bin/time", "-f", "%M", "-o", "memory.txt", "sh", "-c", line)
                .directory(work.toFile())
                .redirectOutput(work.resolve("output.txt").toFile())
                .redirectError(errors.toFile());
        long start = System.nanoTime();
        int exit = builder.start().waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (exit != 0) {
            throw new IOException("exit " + exit + " from: " + line + "\n" + Files.readString(errors));
        }
        return new Sample(seconds, Long.parseLong(Files.readString(work.resolve("memory.txt")).strip()));
    }

    private Command ours(String arguments, Setup... setups) {
        return command(shaderstat + " " + arguments, setups);
    }

    private static Command command(String line, Setup... setups) {
        return new Command(line, new ArrayList<>(Arrays.asList(setups)), new ArrayList<>());
    }

    private Path db(String name) {
        return work.resolve("db").resolve(name);
    }

    private int scaled(int size) {
        return (int) Math.ceil(size * scale);
    }

    private static String shared(String path) {
        return quote(Path.of(OPTIONS.get("--shared"), path).toAbsolutePath());
    }

    private static String spirvTool(String name) {
        String folder = OPTIONS.get("--spirv-tools");
        return folder.isEmpty() ? name : quote(Path.of(folder, name).toAbsolutePath());
    }

    /** A name that is no file here is left for the shell to find. */
    private static String file(String option) {
        Path path = Path.of(OPTIONS.get(option));
        return quote(Files.exists(path) ? path.toAbsolutePath() : path);
    }

    private static String quote(Path path) {
        return "'" + path.toString().replace("'", "'\\''") + "'";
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

    private static String cost(Command command) {
        return format("%.2f s, %,.0f MB", command.seconds(), command.megabytes());
    }

    private static String count(int number) {
        return format("%,d", number);
    }

    private static String yesOrNo(boolean met) {
        return met ? "yes" : "no";
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    private static void refuse(String message) {
        System.err.println(message);
        System.exit(2);
    }
}
