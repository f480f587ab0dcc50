import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows that show how time and memory grow: each command on a small input and on a large one. */
final class SizeRows {
    private static final int FEW_ROWS = 420;
    private static final String GPU = Runs.GPU;
    private static final String EXPLAINED = "amethyst-0/amethyst_rendy__compiled__fragment__pbr.frag.spv/fs";

    private final List<Row> rows = new ArrayList<>();
    private final Workspace work;
    private final Runs runs;
    private final Options options;

    SizeRows(Workspace work, Runs runs, Options options) {
        this.work = work;
        this.runs = runs;
        this.options = options;
    }

    List<Row> all() {
        addGrowth();
        addCompilingCommands();
        addPartsAndSeries();
        addOtherCommands();
        return rows;
    }

    private void addGrowth() {
        rows.add(new Row(
                "memory",
                Row.Table.CHECKS,
                List.of(runs.firstRunOfMany),
                () -> Row.format(
                        "| Peak memory, `run` of %s distinct shaders | %.0f MB | 1,000 MB | %s |",
                        Row.count(runs.many),
                        runs.firstRunOfMany.megabytes(),
                        Row.yesOrNo(runs.firstRunOfMany.megabytes() < 1000))));
        Map<String, Integer> units = Map.of("straight", 10_000, "loops", 2000, "branches", 4000);
        for (String shape : List.of("straight", "loops", "branches")) {
            int size = options.scaled(units.get(shape));
            List<Command> sized = Stream.of(1, size, 10 * size)
                    .map(n -> runOfOneShader(shape, n))
                    .toList();
            rows.add(new Row("growth-" + shape, Row.Table.CHECKS, sized, () -> {
                double[] seconds = sized.stream().mapToDouble(Command::seconds).toArray();
                // Start-up is taken off both, or it would hide any growth.
                double growth = (seconds[2] - seconds[0]) / (seconds[1] - seconds[0]);
                String met = Row.yesOrNo(growth > 0 && growth <= 12);
                return Row.format(
                        "| Time of %,d units over %,d: %s | %.1fx (%.2f s, %.2f s; start %.2f s) | 12x | %s |",
                        10 * size, size, shape, growth, seconds[2], seconds[1], seconds[0], met);
            }));
        }
    }

    private void addCompilingCommands() {
        String inputs = "runs of 20 and " + Row.count(runs.many);
        Command.Setup storedFew =
                work.stored("few", work.ours("run few --name first --db db/few" + GPU, runs.fewShaders));
        sizes("run", inputs, runs.uncached("few" + GPU, runs.fewShaders), runs.firstRunOfMany);
        String explain = "explain " + EXPLAINED + " first --db db/";
        sizes("explain", inputs, work.ours(explain + "few", storedFew), work.ours(explain + "many", runs.storedMany));
        sizes("merge", "two shards of " + inputs, merge("few", storedFew), merge("many", runs.storedMany));

        String shaders = "20 and 3,629 shaders";
        String compare = "compare %s --before no-unroll --after default --db db/%s" + GPU;
        String sweep = "sweep %s --set unroll.max-iterations=8,16,32,64 --db db/%s" + GPU;
        for (String line : List.of(compare, sweep)) {
            Command small = work.ours(line.formatted("few", "new"), runs.fewShaders, work.fresh("new"));
            sizes(line.split(" ")[0], shaders, small, work.ours(line.formatted(runs.spirv, "new"), work.fresh("new")));
        }
        String bisect = "bisect compare-before compare-after --db db/copy";
        sizes(
                "bisect",
                shaders,
                work.ours(
                        bisect,
                        work.copy(
                                work.stored("pair", work.ours(compare.formatted("few", "pair"), runs.fewShaders)),
                                "pair")),
                work.ours(
                        bisect,
                        work.copy(work.stored("pairs", work.ours(compare.formatted(runs.spirv, "pairs"))), "pairs")));
        // Interpreting is far slower than compiling.
        Command.Setup some = runs.shaders("some", 200);
        sizes(
                "verify",
                "20 and 200 shaders",
                work.ours("verify few" + GPU, runs.fewShaders),
                work.ours("verify some" + GPU, some));
    }

    private void addPartsAndSeries() {
        Command.Setup list = work.input("listed.txt", "echo 'amethyst-0/*' > OUT");
        String extract = "extract %s --only listed.txt -o db/new-corpus";
        sizes(
                "extract",
                "one app of 20 and " + Row.count(runs.many) + " shaders",
                work.ours(extract.formatted("few"), list, runs.fewShaders, work.fresh("new")),
                work.ours(extract.formatted("many"), list, runs.shaders("many", runs.many), work.fresh("new")));
        int most = options.scaled(350) * Inputs.PERMUTATIONS_OF_A_FILE;
        sizes(
                "series",
                "ten commits of 100 and " + Row.count(most) + " permutations, uncached",
                series(Inputs.PERMUTATIONS_OF_A_FILE),
                series(most));
    }

    /** Each commit edits one file. */
    private Command series(int permutations) {
        String name = "history-" + permutations;
        String commits = " && for i in 0 1 2 3 4 5 6 7 8 9; do sed -i 's/total += /&sqrt(weight) * /' OUT/app0/0.frag"
                + Runs.GIT + "commit -qam step; done";
        return Command.of(
                "cd " + name + " && " + work.shaderstat() + " series HEAD~10..HEAD . --db ../db/new" + GPU,
                work.made(name, Runs.committedSources(permutations) + commits),
                work.fresh("new"));
    }

    private void addOtherCommands() {
        String inputs = "runs of " + FEW_ROWS + " and " + Row.count(runs.many);
        for (String format : List.of("text", "commit", "markdown", "json", "csv", "html", "junit", "shader-db")) {
            String line = "diff a b --format " + format;
            sizes("diff-" + format, inputs, runs.onImported(line, FEW_ROWS), runs.onImported(line, runs.many));
        }
        String dashboard = "dashboard --out db/new-site";
        for (String line : List.of("export a", "top a", "runs", "prune --keep-last 1", "calibrate a b", dashboard)) {
            sizes(line.split(" ")[0], inputs, runs.onImported(line, FEW_ROWS), runs.onImported(line, runs.many));
        }
        sizes("import", inputs, importOne(FEW_ROWS), importOne(runs.many));
        for (String line :
                List.of("demo --out db/new-demo", "gpus", "passes", "init " + runs.spirv + " --config db/new.toml")) {
            Command command = work.ours(line, work.fresh("new"));
            String name = line.split(" ")[0];
            rows.add(new Row(
                    "command-" + name,
                    Row.Table.COMMANDS,
                    List.of(command),
                    () -> "| `" + name + "` | its own | " + command.cost() + " | |"));
        }
    }

    private void sizes(String name, String what, Command small, Command large) {
        String shown = name.replace("diff-", "diff --format ");
        rows.add(new Row(
                "command-" + name,
                Row.Table.COMMANDS,
                List.of(small, large),
                () -> Row.format("| `%s` | %s | %s | %s |", shown, what, small.cost(), large.cost())));
    }

    private Command importOne(int size) {
        return work.ours("import a-" + size + ".csv --name a --db db/new", runs.tables(size), work.fresh("new"));
    }

    private Command runOfOneShader(String shape, int units) {
        String name = shape + "-" + units + ".spv";
        String assemble = options.spirvTool("spirv-as") + " --target-env vulkan1.1 text.spvasm -o OUT";
        return runs.uncached(
                name + GPU, work.made(name, "shader " + shape + " text.spvasm " + units + " && " + assemble));
    }

    /** The shards come from the whole run's cache, which spares compiling them. */
    private Command merge(String corpus, Command.Setup whole) {
        List<Command.Setup> setups = new ArrayList<>(List.of(whole, work.fresh("new")));
        for (int shard = 1; shard <= 2; shard++) {
            String db = "shard" + shard + corpus;
            Command.Setup cache =
                    () -> Files.copy(work.db(corpus + ".cache"), work.db(db + ".cache"), REPLACE_EXISTING);
            String line = "run " + corpus + " --name a --shard " + shard + "/2 --db db/" + db + GPU;
            setups.add(work.stored(db, work.ours(line, cache)));
        }
        return work.ours(
                "merge db/shard1" + corpus + " db/shard2" + corpus + " --db db/new",
                setups.toArray(Command.Setup[]::new));
    }
}
