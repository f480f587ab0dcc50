package shaderstat.harness.series;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.Job;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.compare.TwoSides;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.registry.BackendRequest.Side;
import shaderstat.harness.runner.ChosenShaders;
import shaderstat.passes.revision.Presets;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.Selection;
import shaderstat.reports.gate.Gates;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunTable;

/** Measures a commit with what it holds: the corpus, the revision's file, or, once it is built, the compiler. */
final class CommitMeasurer implements Closeable {
    private static final String NOTHING_HELD =
            "the commits hold neither the corpus nor the revision's file, nor does --build make a compiler in them";

    private final SeriesRequest request;
    private final HeldPaths repository;
    private final @Nullable KeptCheckout checkout;
    private final Set<String> warned = new HashSet<>();

    CommitMeasurer(SeriesRequest request, HeldPaths repository) throws IOException {
        this.request = request;
        this.repository = repository;
        checkout = request.corpus().build() == null ? null : new KeptCheckout(repository.top());
    }

    /** Refuses at once what would fail for every commit. */
    void check() {
        List<Path> paths = request.corpus().paths();
        if (paths.stream().anyMatch(repository::tracks)
                && paths.stream().anyMatch(path -> repository.inside(path).isEmpty())) {
            throw new InputException(
                    "part of the corpus is in the repository and part is outside it; measure them apart");
        }
        if (checkout == null && !holdsRevision() && paths.stream().noneMatch(repository::tracks)) {
            throw new InputException(NOTHING_HELD);
        }
    }

    /** Throws {@link InputException} if it does not build, or its shaders or revision cannot be read. */
    MeasuredCommit measure(Commit commit, @Nullable ChosenShaders only) throws IOException {
        if (checkout == null) {
            return compile(
                    commit,
                    corpusAt(commit, null),
                    new Side(revisionAt(commit), List.of(), DriverChoice.NONE),
                    only,
                    true);
        }
        checkout.moveTo(commit);
        Objects.requireNonNull(request.corpus().build())
                .accept(Files.createDirectories(checkout.top().resolve(repository.here())));
        return measureBuilt(commit, checkout, only);
    }

    private MeasuredCommit measureBuilt(Commit commit, KeptCheckout built, @Nullable ChosenShaders only)
            throws IOException {
        List<Path> paths = request.corpus().paths();
        Path builtRevision =
                Presets.NAMES.contains(request.revision()) ? null : inCheckout(Path.of(request.revision()));
        if (OtherBuild.isIn(built.top())) {
            List<String> arguments = new ArrayList<>(request.options());
            arguments.add("--rev=" + Objects.requireNonNullElse(builtRevision, request.revision()));
            arguments.add("--");
            paths.forEach(path -> arguments.add(
                    Objects.requireNonNullElse(inCheckout(path), path).toString()));
            return new MeasuredCommit(
                    commit, named(commit, OtherBuild.run(built, arguments, request.catalogue())), null);
        }
        String revision = revisionAt(commit);
        boolean generatesRevision = revision == null && builtRevision != null;
        DriverChoice driver = new DriverChoice(
                builtDriver(request.driver().mesa()),
                builtDriver(request.driver().icd()),
                null,
                Map.of());
        Side side = new Side(generatesRevision ? String.valueOf(builtRevision) : revision, List.of(), driver);
        List<Path> held =
                paths.stream().flatMap(path -> repository.inside(path).stream()).toList();
        BuiltShaders made = held.isEmpty() ? null : BuiltShaders.find(built, held, repository.here());
        return compile(
                commit, corpusAt(commit, made), side, only, driver.equals(DriverChoice.NONE) && !generatesRevision);
    }

    /** The user's own build of a driver never stands in for a commit's, since that would measure nothing. */
    private @Nullable Path builtDriver(@Nullable Path given) {
        Path inRepository = given == null ? null : repository.inside(given).orElse(null);
        if (inRepository == null || checkout == null) {
            return null;
        }
        if (!Files.exists(checkout.top().resolve(inRepository))) {
            throw new InputException("--build did not make " + inRepository
                    + "; a driver that serves every commit belongs outside the repository");
        }
        return checkout.top().resolve(inRepository);
    }

    private MeasuredCommit compile(
            Commit commit, CorpusSource source, Side side, @Nullable ChosenShaders only, boolean lasts) {
        if (source.commit().isEmpty() && side.isEmpty()) {
            throw new InputException(NOTHING_HELD);
        }
        Corpus corpus = source.scan();
        try (Backend backend = request.open().apply(List.of(side))) {
            corpus.warnings().stream()
                    .filter(warning -> warned.add(warning.replace(commit.hash(), "")))
                    .forEach(request.warn());
            List<Job> jobs = only == null ? corpus.jobs() : only.among(corpus.jobs());
            List<RunTable> tables = request.runner().runAll(backend, jobs).tables();
            List<Run> runs = new ArrayList<>();
            for (RunTable table : tables) {
                RunInfo.Compiler compiler =
                        source.describe(backend.targets().get(runs.size()).description(), corpus);
                runs.add(new Run(
                        new RunInfo(
                                "",
                                commit.time(),
                                compiler,
                                source.describe(corpus),
                                RunInfo.Origin.UNKNOWN,
                                RunInfo.Shard.WHOLE),
                        table));
            }
            if (lasts && !source.commit().isEmpty()) {
                return new MeasuredCommit(commit, named(commit, runs), new MeasuredCommit.Kept(source, corpus, side));
            }
            corpus.close();
            return new MeasuredCommit(commit, named(commit, runs), null);
        } catch (RuntimeException e) {
            corpus.close();
            throw e;
        }
    }

    private static List<Run> named(Commit commit, List<Run> runs) {
        List<Run> named = new ArrayList<>();
        for (Run run : runs) {
            RunInfo info = run.info();
            String name = commit.shortHash() + (runs.size() > 1 ? "@" + info.gpu() : "");
            RunInfo.Origin origin = new RunInfo.Origin(commit.hash(), "", List.of(), commit.time());
            named.add(new Run(info.withName(name).withTime(commit.time()).withOrigin(origin), run.table()));
        }
        return named;
    }

    /** One comparison for each GPU. Where both sides' files are at hand, every change in them is accounted for. */
    List<Comparison> compare(MeasuredCommit before, MeasuredCommit after, Selection selection, Gates gates)
            throws IOException {
        MeasuredCommit.Kept old = before.files();
        MeasuredCommit.Kept now = after.files();
        if (old == null || now == null) {
            return new TwoSides.Measured(TwoSides.inTurn(before.runs(), after.runs()), null).judge(selection, gates);
        }
        try (Backend backend = request.open().apply(List.of(old.side(), now.side()))) {
            return TwoSides.join(
                            new TwoSides.Compiled(old.source(), old.corpus(), before.runs()),
                            new TwoSides.Compiled(now.source(), now.corpus(), after.runs()),
                            request.runner(),
                            backend)
                    .judge(selection, gates);
        }
    }

    private CorpusSource corpusAt(Commit commit, @Nullable BuiltShaders made) {
        CorpusSource own = request.corpus();
        boolean isHeld = own.paths().stream().anyMatch(path -> repository.tracks(path) || inCheckout(path) != null);
        return new CorpusSource(
                own.paths(),
                own.include(),
                own.exclude(),
                isHeld ? commit.hash() : "",
                "",
                own.settings(),
                isHeld ? made : null);
    }

    private boolean holdsRevision() {
        return !Presets.NAMES.contains(request.revision()) && repository.tracks(Path.of(request.revision()));
    }

    /** Null where the revision is the same for every commit. */
    private @Nullable String revisionAt(Commit commit) {
        if (!holdsRevision()) {
            return null;
        }
        return commit.hash() + ":"
                + repository
                        .inside(Path.of(request.revision()))
                        .orElseThrow()
                        .toString()
                        .replace('\\', '/');
    }

    private @Nullable Path inCheckout(Path path) {
        return checkout == null
                ? null
                : repository
                        .inside(path)
                        .map(checkout.top()::resolve)
                        .filter(Files::exists)
                        .orElse(null);
    }

    @Override
    public void close() throws IOException {
        if (checkout != null) {
            checkout.close();
        }
    }
}
