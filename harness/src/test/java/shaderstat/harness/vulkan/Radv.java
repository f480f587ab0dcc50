package shaderstat.harness.vulkan;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.Job;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.driver.DriverBackend;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.driver.DriverOptions;
import shaderstat.harness.driver.DriverRuntime;
import shaderstat.harness.driver.IcdManifests;
import shaderstat.harness.runner.Progress;
import shaderstat.harness.runner.Runner;
import shaderstat.stats.Catalogue;
import shaderstat.stats.RunTable;
import shaderstat.stats.chip.Chips;

/** The installed RADV, for tests that are skipped without it. */
public final class Radv {
    private Radv() {}

    public static String manifest() {
        List<Path> installed = IcdManifests.installed(Chips.vendor("amd"));
        assumeTrue(!installed.isEmpty(), "RADV is not installed");
        return installed.get(0).toString();
    }

    /** The folder of a Mesa 26 or later, with its shims. */
    public static String currentMesa() {
        String mesa = System.getProperty("shaderstat.mesa", "");
        assumeTrue(!mesa.isEmpty(), "-Dshaderstat.mesa names no Mesa; scripts/mesa-root makes one");
        return mesa;
    }

    static Backend open(String gpu, CacheFile cache, String... options) {
        assumeTrue(!manifest().isEmpty());
        DriverOptions parsed = new DriverOptions();
        new CommandLine(parsed).parseArgs(options);
        DriverRuntime runtime = new DriverRuntime(parsed.limits(), 1, cache, line -> {});
        return DriverBackend.open(
                new VulkanApi(), List.of(gpu), List.of(parsed.forSide(DriverChoice.NONE, null)), runtime);
    }

    static Backend navi21(String... options) {
        return open("navi21", CacheFile.none(), options);
    }

    /** The shared statistics, and the shaders known to crash and hang, are those of this version. */
    static void assumeMesa22(Backend backend) {
        String build = backend.targets().get(0).description().build();
        assumeTrue(build.contains("Mesa 22.3.6"), "needs Mesa 22.3.6, not " + build);
    }

    static Path shared(String path) {
        Path file = Path.of(System.getProperty("shaderstat.shared"), "data", path);
        assumeTrue(Files.exists(file), "the shared data is absent");
        return file;
    }

    static Corpus scan(Path path) {
        return Corpus.scan(List.of(path), List.of(), List.of());
    }

    static RunTable run(Backend backend, Path path, int threads) {
        try (Corpus corpus = scan(path)) {
            return run(backend, corpus.jobs(), threads);
        }
    }

    static RunTable run(Backend backend, List<Job> jobs, int threads) {
        Progress quiet = Progress.on(new PrintWriter(Writer.nullWriter()));
        return new Runner(threads, CacheFile.none(), quiet, Catalogue.standard())
                .runAll(backend, jobs)
                .tables()
                .get(0);
    }

    static int row(RunTable table, String shader, String stage) {
        for (int row = 0; row < table.size(); row++) {
            if (table.shader(row).contains(shader) && table.stage(row).equals(stage)) {
                return row;
            }
        }
        throw new AssertionError("no row " + shader + "/" + stage);
    }

    static long value(RunTable table, int row, String statistic) {
        return (long) table.column(Catalogue.standard().statistic(statistic)).value(row);
    }
}
