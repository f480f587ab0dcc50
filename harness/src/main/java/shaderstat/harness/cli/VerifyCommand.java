package shaderstat.harness.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.corpus.Corpus;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.builtin.Revisions;
import shaderstat.harness.runner.Progress;
import shaderstat.harness.verify.CheckingBackend;
import shaderstat.passes.revision.Revision;
import shaderstat.reports.verify.Verification;
import shaderstat.stats.InputException;

@Command(
        name = "verify",
        description = "Run shaders before and after the passes, and name any pass that changes a result.",
        sortOptions = false,
        footer = {"", "Example:", "  shaderstat verify shaders/ --gpu navi21 --set unroll.max-iterations=64"})
final class VerifyCommand implements Callable<Integer> {
    @Mixin
    private GpuOptions gpuOptions;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Set an option of the revision.")
    private List<String> settings = new ArrayList<>();

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the random inputs (default: 0).")
    private long seed;

    @Option(names = "--list", description = "Name every shader that could not be checked.")
    private boolean listAll;

    @Mixin
    private RunnerOptions runnerOptions;

    @Mixin
    private CorpusOptions corpusOptions;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        Revision revision = Revisions.load(gpuOptions.rev(common.config())).with(settings);
        List<BuiltinSetup> setups = gpuOptions.gpus(common.config()).stream()
                .map(gpu -> BuiltinSetup.of(gpu, revision))
                .toList();
        List<Verification> results = new ArrayList<>();
        try (Corpus corpus = corpusOptions.source(common).scan()) {
            corpus.warnings().forEach(common::warn);
            for (BuiltinSetup setup : setups) {
                Verification result = CheckingBackend.verify(
                        corpus.jobs(), setup, seed, runnerOptions.threads(), Progress.on(common.err()));
                result.print(common.out(), listAll);
                results.add(result);
            }
        }
        return exitCode(results);
    }

    static int exitCode(List<Verification> results) {
        if (results.stream().anyMatch(Verification::foundMismatch)) {
            return ExitCode.CHECK_FAILED;
        }
        if (results.stream().anyMatch(Verification::crashed)) {
            return ExitCode.OUR_FAULT;
        }
        if (results.stream().anyMatch(Verification::judgedNothing)) {
            throw new InputException("no shader could be judged");
        }
        return ExitCode.DONE;
    }
}
