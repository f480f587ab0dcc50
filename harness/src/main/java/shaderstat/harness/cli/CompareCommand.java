package shaderstat.harness.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.RunNames;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.compare.TwoSides;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.explain.NextStep;
import shaderstat.harness.registry.BackendRequest.Side;
import shaderstat.harness.runner.CorpusPart;
import shaderstat.stats.RunInfo;
import shaderstat.stats.store.Store;

@Command(
        name = "compare",
        description = "Compile under two revisions, two drivers or two states of the corpus, and report what changed.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  shaderstat compare shaders/ --gpu navi21 --before no-unroll --after default",
            "  shaderstat compare shaders/ --gpu navi21 --before-corpus origin/main --fail-on \"Instrs>0.5%%\"",
            "  shaderstat compare fossils/ --gpu navi21 --backend vulkan --after-env ACO_DEBUG=nosched"
        })
final class CompareCommand implements Callable<Integer> {
    @Option(names = "--before", paramLabel = "REV", description = "The revision to start from (default: --rev).")
    private @Nullable String beforeRev;

    @Option(names = "--after", paramLabel = "REV", description = "The revision to compare with it (default: --rev).")
    private @Nullable String afterRev;

    @Option(names = "--before-set", paramLabel = "KEY=VALUE", description = "Set an option of the revision before.")
    private List<String> beforeSettings = new ArrayList<>();

    @Option(
            names = {"--set", "--after-set"},
            paramLabel = "KEY=VALUE",
            description = "Set an option of the revision after.")
    private List<String> afterSettings = new ArrayList<>();

    @Option(
            names = "--before-corpus",
            paramLabel = "PATH|GITREF",
            description = "The corpus before: another folder, or a commit of the repository that holds it.")
    private @Nullable String beforeCorpus;

    @Option(names = "--before-mesa", paramLabel = "DIR", description = "The Mesa before (default: --mesa).")
    private @Nullable Path beforeMesa;

    @Option(names = "--after-mesa", paramLabel = "DIR", description = "The Mesa after (default: --mesa).")
    private @Nullable Path afterMesa;

    @Option(names = "--before-compiler", paramLabel = "[NAME=]PATH", description = "The source compiler before.")
    private List<String> beforePrograms = new ArrayList<>();

    @Option(names = "--after-compiler", paramLabel = "[NAME=]PATH", description = "The source compiler after.")
    private List<String> afterPrograms = new ArrayList<>();

    @Option(names = "--before-icd", paramLabel = "FILE", description = "The driver build before (default: --icd).")
    private @Nullable Path beforeIcd;

    @Option(names = "--after-icd", paramLabel = "FILE", description = "The driver build after (default: --icd).")
    private @Nullable Path afterIcd;

    @Option(
            names = "--before-env",
            paramLabel = "KEY=VALUE",
            description = "An environment variable for the driver before.")
    private Map<String, String> beforeEnv = new LinkedHashMap<>();

    @Option(
            names = "--after-env",
            paramLabel = "KEY=VALUE",
            description = "An environment variable for the driver after.")
    private Map<String, String> afterEnv = new LinkedHashMap<>();

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Keep the runs as NAME-before and NAME-after. Otherwise they are compare-before and"
                    + " compare-after, until the next comparison.")
    private @Nullable String name;

    @Option(names = "--replace", description = "Replace runs of the same names.")
    private boolean replace;

    @Mixin
    private CompileOptions compile;

    @Mixin
    private CorpusOptions corpusOptions;

    @Mixin
    private PartOptions partOptions;

    @Mixin
    private DiffOptions report;

    @Mixin
    private CommonOptions common;

    /** One if both sides have the same. */
    private List<CorpusSource> sources() {
        CorpusSource source = corpusOptions.source(common);
        if (beforeCorpus == null && beforePrograms.isEmpty() && afterPrograms.isEmpty()) {
            return List.of(source);
        }
        CorpusSource before = beforeCorpus == null ? source : source.at(beforeCorpus);
        return List.of(
                before.withSettings(before.settings().withPrograms(beforePrograms)),
                source.withSettings(source.settings().withPrograms(afterPrograms)));
    }

    @Override
    public Integer call() throws IOException {
        report.prepare(common);
        CorpusPart part = partOptions.part(common);
        List<CorpusSource> sources = sources();
        List<Side> sides = List.of(
                new Side(beforeRev, beforeSettings, new DriverChoice(beforeMesa, beforeIcd, null, beforeEnv)),
                new Side(afterRev, afterSettings, new DriverChoice(afterMesa, afterIcd, null, afterEnv)));
        if (sources.size() == 1 && sides.get(0).isEmpty() && sides.get(1).isEmpty()) {
            common.warn(
                    "the two sides are the same; make them differ with --before, --set, --before-corpus or --after-env");
        }
        try (TwoSides twoSides = new TwoSides(sources, common.err(), common::warn)) {
            TwoSides.Measured measured = measure(twoSides, sides, part);
            return report.report(
                    measured.pairs(),
                    measured.changes(),
                    List.of(twoSides.before(), twoSides.after()),
                    common,
                    comparisons -> NextStep.after(comparisons, common.dbArguments()));
        }
    }

    private TwoSides.Measured measure(TwoSides twoSides, List<Side> sides, CorpusPart part) throws IOException {
        try (Backend backend = compile.open(sides, common);
                Store store = Store.create(common.db(), common.catalogue())) {
            String stem = Objects.requireNonNullElse(name, RunInfo.Origin.UNNAMED_COMPARISON);
            List<String> names = RunNames.of(List.of(stem + "-before", stem + "-after"), backend.targets());
            store.requireFree(names, this::mayReplace);
            TwoSides.Measured measured = twoSides.measure(compile.runner(common), backend, names, part);
            store.addAll(measured.runs(), this::mayReplace);
            return measured;
        }
    }

    private boolean mayReplace(RunInfo run) {
        return replace || (name == null && run.origin().labels().contains(RunInfo.Origin.SCRATCH));
    }
}
