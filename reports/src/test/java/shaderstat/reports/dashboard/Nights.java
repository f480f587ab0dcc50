package shaderstat.reports.dashboard;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import shaderstat.reports.Runs;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunTable;
import shaderstat.stats.store.Store;

/** Records a history in a folder, and builds its site there. The run of day N is named "day N", of the commit cN. */
record Nights(Path folder, String gpu, String branch, List<String> labels) {
    static final Catalogue CATALOGUE = Catalogue.standard();

    Nights(Path folder) {
        this(folder, "navi21", "main", List.of());
    }

    Nights on(String otherGpu, String otherBranch, String... otherLabels) {
        return new Nights(folder, otherGpu, otherBranch, List.of(otherLabels));
    }

    Path db() {
        return folder.resolve("runs.db");
    }

    Path site() {
        return folder.resolve("site");
    }

    /** With rows as {@link Runs#run(String, String...)} takes them, of the one statistic Instrs. */
    Nights add(int day, String... rows) {
        return add(day, Runs.run("Instrs", rows).table());
    }

    Nights add(int day, RunTable table) {
        var info = new RunInfo(
                "day " + day,
                Instant.parse("2027-01-01T02:00:00Z").plus(Duration.ofDays(day - 1)),
                RunInfo.Compiler.of("builtin", gpu),
                RunInfo.Corpus.UNKNOWN,
                new RunInfo.Origin("c" + day, branch, labels),
                RunInfo.Shard.WHOLE);
        try (Store store = Store.create(db(), CATALOGUE)) {
            store.add(new Run(info, table), true);
        }
        return this;
    }

    void prune(String... names) {
        try (Store store = Store.open(db(), CATALOGUE)) {
            store.remove(List.of(names));
        }
    }

    Dashboard.Result build() throws IOException {
        return new Dashboard(db(), CATALOGUE, "test").write(site(), List.of());
    }

    Path front() throws IOException {
        return build().frontPage();
    }

    /** The site's files whose addresses start so. */
    List<Path> files(String start) throws IOException {
        return Files.readAllLines(site().resolve(Site.MANIFEST)).stream()
                .filter(name -> name.startsWith(start))
                .map(site()::resolve)
                .toList();
    }

    /** Of a fresh build's front page: the headlines of the regressions and then of the failures. */
    List<String> headlines() throws IOException {
        return Pattern.compile("<h3>\\s*<[^>]*>([^<]*)")
                .matcher(Files.readString(front()))
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    /** Of a fresh build's CSV of all tracks. */
    List<String> csvColumn(String name) throws IOException {
        build();
        return column(site().resolve(SiteAddresses.FRONT_CSV), name);
    }

    static List<String> column(Path csv, String name) throws IOException {
        List<String> lines = Files.readAllLines(csv);
        int column = Arrays.asList(lines.get(0).split(",", -1)).indexOf(name);
        return lines.stream().skip(1).map(line -> line.split(",", -1)[column]).toList();
    }
}
