package shaderstat.harness.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.importer.StatisticsFile;
import shaderstat.stats.store.Store;

/** Statistics files, shards and child processes for the tests of the database. */
final class Histories {
    private Histories() {}

    /** Writes a file, named after its seed, whose text is also what {@code export} prints of it. */
    static Path csv(Path folder, int seed, int from, int to) throws IOException {
        var text = new StringBuilder("app,shader,stage,status,Instrs,CodeSize,Latency\n");
        for (int shader = from; shader < to; shader++) {
            var random = new Random(seed * 1_000_003L + shader);
            text.append("game,s").append(1_000_000 + shader).append(".frag,fs,ok");
            random.ints(3, 1, 100_000).forEach(value -> text.append(',').append(value));
            text.append('\n');
        }
        return Files.writeString(folder.resolve(seed + "-" + from + "-" + to + ".csv"), text);
    }

    static Path shard(Path csv, String name, int index, int count) {
        Path db = csv.resolveSibling(csv.getFileName() + ".db");
        var info = new RunInfo(
                name,
                Instant.now(),
                RunInfo.Compiler.of("csv", ""),
                RunInfo.Corpus.UNKNOWN,
                RunInfo.Origin.UNKNOWN,
                new RunInfo.Shard(index, count));
        Run read = StatisticsFile.read(csv, Catalogue.standard(), warning -> {});
        try (Store store = Store.create(db, Catalogue.standard())) {
            store.add(new Run(info, read.table()), false);
        }
        return db;
    }

    static List<String> names(Path db) {
        try (Store store = Store.open(db, Catalogue.standard())) {
            return store.runs().stream().map(run -> run.info().name()).toList();
        }
    }

    /** The command line as a process of its own, started through {@code wrapper}, with its messages as its output. */
    static ProcessBuilder process(List<String> wrapper, Object... args) {
        return processOn(System.getProperty("java.class.path"), wrapper, args);
    }

    static ProcessBuilder processOn(String classPath, List<String> wrapper, Object... args) {
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of(System.getProperty("shaderstat.checkout"), "jvm.options"),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                classPath,
                Main.class.getName()));
        Stream.of(args).map(String::valueOf).forEach(command::add);
        return new ProcessBuilder(command).redirectErrorStream(true);
    }
}
