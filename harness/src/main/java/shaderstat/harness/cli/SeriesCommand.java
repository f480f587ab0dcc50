package shaderstat.harness.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shaderstat.harness.series.Commit;
import shaderstat.harness.series.HeldPaths;
import shaderstat.harness.series.Series;
import shaderstat.harness.series.SeriesRequest;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.series.SeriesReport;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.store.Store;

@Command(
        name = "series",
        description = "Measure each commit of a range against the one before, or find the first that fails a gate.",
        sortOptions = false,
        modelTransformer = SeriesCommand.PathsAfterRange.class,
        footer = {
            "",
            "Examples:",
            "  shaderstat series main..HEAD shaders/ --gpu navi21 --record",
            "  shaderstat series main..HEAD ~/fossils --gpu navi21 --backend vulkan --mesa build --build ./build.sh",
            "  shaderstat series v1.0..HEAD --first-bad --fail-on \"shader:Occupancy>0\""
        })
final class SeriesCommand implements Callable<Integer> {
    /** The label of the runs that this command records, and may replace. */
    private static final String LABEL = "series";

    /** What another build of shaderstat is told in the user's own words. */
    private static final List<String> PASSED_ON = List.of(
            "--backend",
            "--mesa",
            "--env",
            "--jobs",
            "--no-cache",
            "--include",
            "--exclude",
            "--define",
            "--compiler",
            "--config");

    @Parameters(index = "0", paramLabel = "BASE..HEAD", description = "The commits, along first parents.")
    private String range;

    @Option(
            names = "--first-bad",
            description =
                    "Search by halves for the first commit that fails a gate against BASE. Prints it last, and exits 1.")
    private boolean firstBad;

    @Option(names = "--record", description = "Store each commit as a run, with the commit's time, for the dashboard.")
    private boolean record;

    @Option(
            names = "--branch",
            paramLabel = "NAME",
            description = "The branch of the stored runs (default: the one that the range ends on).")
    private @Nullable String branch;

    @Mixin
    private CompileOptions compile;

    @Mixin
    private CorpusOptions corpusOptions;

    @Mixin
    private GateOptions gateOptions;

    @Mixin
    private SelectionOptions selectionOptions;

    @Mixin
    private OutputOption output;

    @Mixin
    private CommonOptions common;

    private Instant lastRecorded = Instant.MIN;

    /** In other commands the corpus's paths come first. */
    static final class PathsAfterRange implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            for (PositionalParamSpec paths : List.copyOf(command.positionalParameters())) {
                if (paths.isMultiValue()) {
                    command.remove(paths).add(paths.toBuilder().index("1..*").build());
                }
            }
            return command;
        }
    }

    @Override
    public Integer call() throws IOException {
        if (firstBad && record) {
            throw new InputException("--first-bad measures only some shaders of some commits, so it cannot --record");
        }
        InputGuard.protectNamed(output.file(), common);
        Gates gates = gateOptions.gates(common.config());
        SeriesRequest request = request();
        Path top = HeldPaths.find(Commit.baseOf(range), request.corpus().paths().get(0));
        SeriesReport report;
        try (Series series = new Series(
                        request, top, Commit.range(top, range), selectionOptions.selection(), gates, common.err());
                Store store = record ? Store.create(common.db(), common.catalogue()) : null) {
            String track = branch != null ? branch : Commit.branchOf(top, range);
            report = firstBad
                    ? series.findFirstBad()
                    : series.walk(store == null ? runs -> {} : runs -> record(runs, track, store));
        }
        output.write(out -> out.write(report.text()), common);
        if (report.failed()) {
            return ExitCode.CHECK_FAILED;
        }
        if (report.isEmpty() || (gates.isGated() && !report.isComplete())) {
            throw new InputException(
                    report.isEmpty()
                            ? "no commit could be compared"
                            : "the gates cannot pass, since some changes are in no comparison");
        }
        return ExitCode.DONE;
    }

    private SeriesRequest request() {
        List<String> options = new ArrayList<>(List.of("--gpu=" + String.join(",", compile.gpus(common))));
        for (OptionSpec given : common.command().commandLine().getParseResult().matchedOptionsSet()) {
            if (PASSED_ON.contains(given.longestName())) {
                given.originalStringValues()
                        .forEach(value ->
                                options.add(given.longestName() + (given.arity().max() == 0 ? "" : "=" + value)));
            }
        }
        return new SeriesRequest(
                corpusOptions.unbuilt(common),
                compile.rev(common),
                compile.driver(common),
                sides -> compile.open(sides, common),
                compile.runner(common),
                options,
                common.catalogue(),
                common::warn);
    }

    /** The history is in order of time, so a commit that is dated before its parent takes the parent's time. */
    private void record(List<Run> runs, String track, Store store) {
        List<String> labels =
                corpusOptions.narrows(common.config()) ? List.of(LABEL, RunInfo.Origin.PARTIAL) : List.of(LABEL);
        List<Run> dated = new ArrayList<>();
        for (Run run : runs) {
            RunInfo info = run.info();
            lastRecorded = info.time().isAfter(lastRecorded) ? info.time() : lastRecorded;
            RunInfo.Origin origin = new RunInfo.Origin(info.origin().commit(), track, labels, info.time());
            dated.add(new Run(info.withTime(lastRecorded).withOrigin(origin), run.table()));
        }
        store.addAll(dated, old -> old.origin().labels().contains(LABEL));
    }
}
