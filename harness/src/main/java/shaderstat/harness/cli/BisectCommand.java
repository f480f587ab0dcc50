package shaderstat.harness.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shaderstat.harness.backend.Differences;
import shaderstat.harness.bisect.Bisector;
import shaderstat.harness.driver.DriverOptions;
import shaderstat.harness.registry.BackendRequest;
import shaderstat.harness.registry.Backends;
import shaderstat.reports.Comparison;
import shaderstat.reports.bisect.BisectionText;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.gate.Gates;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;
import shaderstat.stats.source.RunPair;

@Command(
        name = "bisect",
        description =
                "Find which of the differences between two runs' revisions or driver settings moved the numbers or failed a gate.",
        sortOptions = false,
        footer = {"", "Example:", "  shaderstat bisect compare-before compare-after --fail-on \"Instrs>0.5%%\""})
final class BisectCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "BEFORE", description = "A run of the built-in compiler or of a driver.")
    private String before;

    @Parameters(
            index = "1",
            paramLabel = "AFTER",
            description = "A run of the same shaders under another revision, or other --env settings.")
    private String after;

    @Option(
            names = "--stats",
            split = ",",
            paramLabel = "STAT",
            description =
                    "The statistics whose change is split between the differences (default: that of a failed gate, or else Instrs).")
    private List<String> stats = new ArrayList<>();

    @Mixin
    private GateOptions gateOptions;

    @Mixin
    private RunnerOptions runnerOptions;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        Gates gates = gateOptions.gates(common.config());
        RunPair pair = common.runs().pair(before, after);
        Diff diff = Diff.of(pair.before(), pair.after());
        List<StatisticDiff> statistics = new ArrayList<>();
        for (String name : stats) {
            statistics.add(diff.statistic(name, "--stats"));
        }
        if (statistics.isEmpty()) {
            StatisticDiff focus = Comparison.of(diff, gates).focus();
            statistics.add(focus != null ? focus : diff.statistic("Instrs", "bisect"));
        }
        RunInfo first = pair.before().info();
        if (!first.backend().equals(pair.after().info().backend())) {
            throw new InputException("'" + before + "' and '" + after + "' are of two back ends");
        }
        BackendRequest request = new BackendRequest(
                List.of(first.gpu()),
                List.of(),
                "",
                null,
                new DriverOptions(),
                runnerOptions.threads(),
                runnerOptions.cache(common),
                common.err());
        Differences differences =
                Backends.named(first.backend()).differences(first, pair.after().info(), request);
        common.out()
                .print(BisectionText.render(Bisector.run(
                        diff, differences, statistics, gates, runnerOptions.runner(common), common.sources())));
        return ExitCode.DONE;
    }
}
