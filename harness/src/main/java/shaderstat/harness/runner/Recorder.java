package shaderstat.harness.runner;

import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.Job;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.KeptBuilds;
import shaderstat.harness.backend.Backend;
import shaderstat.reports.Estimates;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;

/**
 * Makes runs of one corpus, or of the two sides of a comparison. A cached run is mostly start-up, so the corpus is
 * scanned from the moment that this is made, while the caller sets up a back end and opens the database.
 */
public final class Recorder implements AutoCloseable {
    private final List<CorpusSource> sources;
    private final List<CompletableFuture<Scanned>> scans = new ArrayList<>();
    private final PrintWriter err;
    private final Consumer<String> warn;

    private record Scanned(Corpus corpus, RunInfo.Corpus description) {
        static Scanned of(CorpusSource source) {
            Corpus corpus = source.scan();
            return new Scanned(corpus, source.describe(corpus));
        }
    }

    /** The back end's targets will take the sources in turn. */
    public Recorder(List<CorpusSource> sources, PrintWriter err, Consumer<String> warn) {
        this.sources = sources;
        this.err = err;
        this.warn = warn;
        for (CorpusSource source : sources) {
            scans.add(CompletableFuture.supplyAsync(() -> Scanned.of(source)));
        }
    }

    /** The corpus of the source of this index. Its jobs can be loaded until this is closed. */
    public Corpus corpus(int source) {
        return scans.get(source).join().corpus;
    }

    /** A run of each name, under the target of the same index. */
    public List<Run> compile(
            Runner runner, Backend backend, List<String> names, CorpusPart part, Supplier<RunInfo.Origin> origin) {
        List<List<Job>> corpora = new ArrayList<>();
        for (CompletableFuture<Scanned> scan : scans) {
            Corpus corpus = scan.join().corpus;
            corpus.warnings().forEach(warn);
            corpora.add(corpus.jobs());
        }
        List<List<Job>> parts = part.of(corpora);
        List<Runner.Request> requests = new ArrayList<>();
        for (int target = 0; target < names.size(); target++) {
            requests.add(new Runner.Request(parts.get(target % parts.size()), target));
        }
        Runner.Results results = runner.run(backend, requests);
        RunSummary.printWork(results, err);
        Instant now = Instant.now();
        List<Run> runs = new ArrayList<>();
        for (int target = 0; target < names.size(); target++) {
            int side = target % scans.size();
            RunInfo.Compiler compiler =
                    sources.get(side).describe(backend.targets().get(target).description(), corpus(side));
            RunInfo.Corpus corpus = scans.get(side).join().description;
            RunInfo info = new RunInfo(names.get(target), now, compiler, corpus, part.mark(origin.get()), part.shard());
            runs.add(new Run(info, results.tables().get(target)));
        }
        if (runs.stream().anyMatch(run -> Estimates.in(run.info()))) {
            KeptBuilds.keepThisOne();
        }
        RunSummary.print(runs, err);
        return runs;
    }

    /** Waits only for a scan that leaves files behind, so that a mistyped option is reported at once. */
    @Override
    public void close() {
        for (int i = 0; i < scans.size(); i++) {
            CompletableFuture<Void> closing = scans.get(i).thenAccept(scanned -> scanned.corpus.close());
            if (!sources.get(i).commit().isEmpty()) {
                closing.exceptionally(reportedAlready -> null).join();
            }
        }
    }
}
