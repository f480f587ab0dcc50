package shaderstat.harness.init;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.process.Limits;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.driver.DriverBackend;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.driver.DriverRuntime;
import shaderstat.harness.runner.Progress;
import shaderstat.harness.runner.Runner;
import shaderstat.harness.vulkan.VulkanApi;
import shaderstat.harness.vulkan.VulkanSupport;
import shaderstat.reports.failure.FailureCauses;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Catalogue;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.TableBuilder;

/** Finds the real drivers that work on this machine, and for this project's shaders. */
public final class DriverTrial {
    /** A common chip of each vendor whose driver needs no GPU. */
    public static final List<String> CANDIDATES = List.of("navi21", "ad102", "a750", "m1");

    private static final int MAX_TRIED = 400;
    private static final Limits LIMITS = new Limits(20, Limits.DEFAULT.mebibytes());

    private DriverTrial() {}

    /** None unless one of them takes every shader that compiles, as the built-in compiler would. */
    public static List<String> run(Supplier<Corpus> scan, Attempt attempt, DriverChoice choice, PrintWriter err) {
        List<String> gpus = VulkanSupport.working(CANDIDATES, choice);
        if (gpus.isEmpty()) {
            return gpus;
        }
        List<RunTable> tables = compile(gpus, scan, attempt, choice, err);
        RunTable first = tables.get(0);
        if (first.size() == 0) {
            return List.of();
        }
        if (tables.stream().anyMatch(table -> table.count(Status.OK) == table.size())) {
            return gpus;
        }
        err.println("The installed driver compiles only " + first.count(Status.OK) + " of " + first.size()
                + " shaders for " + gpus.get(0)
                + ", so the built-in model is chosen; set backend = \"vulkan\" to use it.");
        FailureCauses.lines(first).forEach(err::println);
        return List.of();
    }

    /** For GPUs that are chosen whether they work here or not. Says nothing unless all do. */
    public static void warnOfUnmeasured(
            List<String> gpus, Supplier<Corpus> scan, Attempt attempt, DriverChoice choice, PrintWriter err) {
        if (!VulkanSupport.working(gpus, choice).equals(gpus)) {
            return;
        }
        List<RunTable> tables = compile(gpus, scan, attempt, choice, err);
        Set<List<String>> measured = new HashSet<>();
        for (RunTable table : tables) {
            IntStream.range(0, table.size())
                    .filter(row -> table.status(row) == Status.OK)
                    .forEach(row -> measured.add(List.of(table.app(row), table.shader(row))));
        }
        RunTable first = tables.get(0);
        RunTable unmeasured = new TableBuilder()
                .addAll(first, row -> !measured.contains(List.of(first.app(row), first.shader(row))))
                .build();
        if (unmeasured.size() > 0) {
            err.println("No driver compiles " + Figures.count(unmeasured.size(), "shader")
                    + ". An edit to such a shader or to its headers fails the gate, unless a [[gates.accept]] has"
                    + " covers = [\"unmeasured\"] for it.");
            FailureCauses.lines(unmeasured).forEach(err::println);
        }
    }

    private static List<RunTable> compile(
            List<String> gpus, Supplier<Corpus> scan, Attempt attempt, DriverChoice choice, PrintWriter err) {
        int threads = Runtime.getRuntime().availableProcessors();
        DriverRuntime runtime = new DriverRuntime(LIMITS, threads, CacheFile.none(), line -> {});
        try (Corpus corpus = scan.get();
                Backend backend = DriverBackend.open(new VulkanApi(), gpus, List.of(choice), runtime)) {
            Runner runner = new Runner(threads, CacheFile.none(), Progress.on(err), Catalogue.standard());
            return runner.runAll(backend, sample(corpus.jobs(), attempt)).tables();
        }
    }

    /** Evenly spread, and none of a file that fails before any driver sees it. */
    private static List<Job> sample(List<Job> jobs, Attempt attempt) {
        Set<String> failing = attempt.failingFiles();
        List<Job> sound = jobs.stream()
                .filter(job -> job.recorded() != null || !failing.contains(Attempt.fileOf(job)))
                .toList();
        List<Job> sample = new ArrayList<>();
        for (int i = 0; i < sound.size(); i += 1 + sound.size() / MAX_TRIED) {
            sample.add(sound.get(i));
        }
        return sample;
    }
}
