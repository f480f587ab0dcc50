/** The inputs and the commands of ours that several rows share. */
final class Runs {
    static final String GPU = " --gpu navi21";
    static final String GIT = " && git -C OUT -c user.name=bench -c user.email=bench@example.invalid ";

    final int many;
    final String spirv;
    final Command.Setup fewShaders;
    final Command firstRunOfMany;
    final Command.Setup storedMany;

    private final Workspace work;
    private final Options options;

    Runs(Workspace work, Options options) {
        this.work = work;
        this.options = options;
        many = options.scaled(134_572);
        spirv = options.shared("data/spirv");
        fewShaders = shaders("few", 20);
        firstRunOfMany =
                work.ours("run many --name first --db db/many" + GPU, shaders("many", many), work.fresh("many"));
        storedMany = work.stored("many", firstRunOfMany);
    }

    Command.Setup shaders(String name, int count) {
        return work.made(name, "corpus " + spirv + " OUT " + count);
    }

    /** The arguments that make a repository of GLSL files. */
    static String committedSources(int permutations) {
        return "sources - OUT " + permutations + GIT + "init -q" + GIT + "add ." + GIT + "commit -qm shaders";
    }

    /** @param what a corpus, with the options that choose its GPU */
    Command uncached(String what, Command.Setup... setups) {
        Command run = work.ours("run " + what + " --name a --no-cache --db db/new", setups);
        run.setups().add(work.fresh("new"));
        return run;
    }

    Command again(String db, String what) {
        Command.Setup first = work.stored(db, work.ours("run " + what + " --name first --db db/" + db));
        return work.ours("run " + what + " --name second --db db/copy", work.copy(first, db));
    }

    Command onImported(String line, int size) {
        String one = "import %1$s-" + size + ".csv --name %1$s --db db/" + size + GPU;
        String both = one.formatted("a") + " && " + work.shaderstat() + " " + one.formatted("b");
        Command.Setup imported = work.stored("" + size, work.ours(both, tables(size)));
        return work.ours(line + " --db db/" + size, imported, work.fresh("new"));
    }

    static String csvs(int size) {
        return "a-" + size + ".csv b-" + size + ".csv";
    }

    Command.Setup tables(int size) {
        String grow = options.file("--python") + " " + options.shared("tools/scale-csv") + " ";
        String before = grow + options.shared("data/reports/csv/mesa22.csv") + " OUT " + size;
        String after = grow + options.shared("data/reports/csv/mesa22-nosched.csv") + " OUT " + size;
        return () -> {
            work.input("a-" + size + ".csv", before).run();
            work.input("b-" + size + ".csv", after).run();
        };
    }
}
