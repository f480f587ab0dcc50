package shaderstat.harness.compare;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.Corpus;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.runner.CorpusPart;
import shaderstat.harness.runner.Recorder;
import shaderstat.harness.runner.Runner;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Selection;
import shaderstat.reports.diff.SourceChanges;
import shaderstat.reports.gate.Gates;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.importer.AppAlignment;
import shaderstat.stats.source.RunPair;

/** Measures one side of a comparison against the other. The scans start at once, and last until this is closed. */
public final class TwoSides implements AutoCloseable {
    /**
     * The runs of both sides.
     *
     * @param runs before and after of the first GPU, then of the second, and so on
     * @param changes null where both sides compiled the same corpus
     */
    public record Measured(List<Run> runs, @Nullable SourceChanges changes) {
        /** One for each GPU. */
        public List<RunPair> pairs() {
            List<RunPair> pairs = new ArrayList<>();
            for (int i = 0; i < runs.size(); i += 2) {
                pairs.add(new RunPair(AppAlignment.align(runs.get(i), runs.get(i + 1)), runs.get(i + 1)));
            }
            return pairs;
        }

        public List<Comparison> judge(Selection selection, Gates gates) {
            return pairs().stream()
                    .map(pair -> Comparison.of(Diff.of(pair.before(), pair.after(), selection, changes), gates))
                    .toList();
        }
    }

    private final List<CorpusSource> sources;
    private final Recorder recorder;
    private final CompletableFuture<Commits> commits;

    /** @param sources the corpus before and after, or the one corpus of both sides */
    public TwoSides(List<CorpusSource> sources, PrintWriter err, Consumer<String> warn) {
        this.sources = sources;
        this.recorder = new Recorder(sources, err, warn);
        this.commits = CompletableFuture.supplyAsync(() -> Commits.of(sources.get(0), sources.get(sources.size() - 1)));
    }

    public Corpus before() {
        return recorder.corpus(0);
    }

    public Corpus after() {
        return recorder.corpus(sources.size() - 1);
    }

    /** The names of the runs, like the back end's targets, are before and after for each GPU in turn. */
    public Measured measure(Runner runner, Backend backend, List<String> names, CorpusPart part) throws IOException {
        List<Run> runs = new ArrayList<>();
        for (Run run : recorder.compile(runner, backend, names, part, () -> RunInfo.Origin.UNKNOWN)) {
            runs.add(with(
                    run,
                    runs.size() % 2 == 0
                            ? commits.join().before()
                            : commits.join().after()));
        }
        if (sources.size() == 1) {
            return new Measured(runs, null);
        }
        return new ChangeAccount(before(), after(), commits.join()).complete(runs, part.only(), runner, backend);
    }

    /** A corpus that has been scanned and compiled, with a run for each GPU. */
    public record Compiled(CorpusSource source, Corpus corpus, List<Run> runs) {}

    /** For sides that were compiled apart. The back end, with both sides' targets, compiles what more is needed. */
    public static Measured join(Compiled before, Compiled after, Runner runner, Backend backend) throws IOException {
        return new ChangeAccount(before.corpus, after.corpus, Commits.of(before.source, after.source))
                .complete(inTurn(before.runs, after.runs), null, runner, backend);
    }

    /** In the order of {@link Measured#runs}. */
    public static List<Run> inTurn(List<Run> before, List<Run> after) {
        List<Run> runs = new ArrayList<>();
        for (int gpu = 0; gpu < after.size(); gpu++) {
            runs.addAll(List.of(before.get(gpu), after.get(gpu)));
        }
        return runs;
    }

    private static Run with(Run run, RunInfo.Origin origin) {
        RunInfo info = run.info();
        return new Run(info.withOrigin(origin.withLabels(info.origin().labels())), run.table());
    }

    @Override
    public void close() {
        recorder.close();
    }
}
