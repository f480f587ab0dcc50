package shaderstat.stats.history;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.TableBuilder;
import shaderstat.stats.store.Store;
import shaderstat.stats.store.StoredRun;

/** Joins the shards that several databases hold into whole runs. */
public final class ShardMerge {
    /** What shards must agree on. Paths are not among it, since each machine may have the corpus elsewhere. */
    private static final List<Aspect> ASPECTS = List.of(
            new Aspect("number of shards", info -> info.shard().count()),
            new Aspect("back end", RunInfo::backend),
            new Aspect("GPU", RunInfo::gpu),
            new Aspect("GPU model", info -> info.compiler().gpuModel()),
            new Aspect("revision", info -> info.compiler().revisionText()),
            new Aspect("compiler build", info -> info.compiler().build()),
            new Aspect(
                    "build of the driver or its libraries",
                    info -> info.compiler().settings().getOrDefault(RunInfo.Compiler.DRIVER_FINGERPRINT, "")),
            new Aspect("environment", info -> info.compiler().environment()),
            new Aspect("corpus", info -> info.corpus().fingerprint()),
            new Aspect("commit", info -> info.origin().commit()));

    private static final int MAX_MISSING_NAMED = 20;

    private record Aspect(String name, Function<RunInfo, Object> of) {}

    private record Shard(Path file, RunInfo info) {
        @Override
        public String toString() {
            return "shard " + info.shard() + " in " + file;
        }
    }

    private ShardMerge() {}

    /** One run for each name that the shards have; or, given a {@code name}, one run of them all under it. */
    public static List<Run> merge(List<Path> files, @Nullable String name, Catalogue catalogue) {
        Map<String, List<Shard>> groups = new LinkedHashMap<>();
        for (Path file : files) {
            for (RunInfo info : shardsIn(file, catalogue)) {
                groups.computeIfAbsent(name != null ? name : info.name(), key -> new ArrayList<>())
                        .add(new Shard(file, info));
            }
        }
        List<Run> runs = new ArrayList<>();
        for (Map.Entry<String, List<Shard>> group : groups.entrySet()) {
            requireMatching(group.getValue());
            List<Shard> shards = inOrder(group.getKey(), group.getValue(), groups.size() > 1);
            runs.add(join(group.getKey(), shards, catalogue));
        }
        return runs;
    }

    private static List<RunInfo> shardsIn(Path file, Catalogue catalogue) {
        try (Store store = Store.open(file, catalogue)) {
            List<RunInfo> all = store.runs().stream().map(StoredRun::info).toList();
            List<RunInfo> shards =
                    all.stream().filter(info -> !info.shard().isWhole()).toList();
            if (shards.isEmpty() && all.size() != 1) {
                throw new InputException(file + ": holds no shard; make one with run --shard I/N");
            }
            // A lone whole run is shard 1/1.
            return shards.isEmpty() ? all : shards;
        }
    }

    private static void requireMatching(List<Shard> shards) {
        Shard first = shards.get(0);
        for (Shard shard : shards) {
            for (Aspect aspect : ASPECTS) {
                if (!aspect.of().apply(shard.info()).equals(aspect.of().apply(first.info()))) {
                    throw new InputException(
                            "mismatched shards: " + shard + " has another " + aspect.name() + " than " + first);
                }
            }
        }
    }

    private static List<Shard> inOrder(String name, List<Shard> shards, boolean otherNames) {
        Map<Integer, Shard> byIndex = new TreeMap<>();
        for (Shard shard : shards) {
            Shard earlier = byIndex.put(shard.info().shard().index(), shard);
            if (earlier != null) {
                throw new InputException("repeated shard: " + shard + " is also in " + earlier.file());
            }
        }
        int count = shards.get(0).info().shard().count();
        if (byIndex.size() < count) {
            List<String> missing = IntStream.rangeClosed(1, count)
                    .filter(index -> !byIndex.containsKey(index))
                    .limit(MAX_MISSING_NAMED)
                    .mapToObj(index -> index + "/" + count)
                    .toList();
            throw new InputException("run '" + name + "' is missing shard " + String.join(", ", missing)
                    + (otherNames ? "; to join shards that have different names, give --name" : ""));
        }
        return List.copyOf(byIndex.values());
    }

    private static Run join(String name, List<Shard> shards, Catalogue catalogue) {
        TableBuilder table = new TableBuilder();
        RunInfo first = shards.get(0).info();
        RunInfo.Origin origin = first.origin();
        for (Shard shard : shards) {
            try (Store store = Store.open(shard.file(), catalogue)) {
                table.addAll(store.run(shard.info().name()).table());
            }
            origin = origin.withLabels(shard.info().origin().labels());
        }
        Instant time = shards.stream()
                .map(shard -> shard.info().time())
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return new Run(
                new RunInfo(name, time, first.compiler(), first.corpus(), origin, RunInfo.Shard.WHOLE), table.build());
    }
}
