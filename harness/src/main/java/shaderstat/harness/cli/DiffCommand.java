package shaderstat.harness.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.source.RunPair;
import shaderstat.stats.source.RunSource;

@Command(
        name = "diff",
        description = "Report what changed between two runs or two statistics files.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Examples:",
            "  shaderstat diff before.csv after.csv --format commit",
            "  shaderstat diff merge-base latest --fail-on \"Instrs>0.5%%\" -o comment.md"
        })
final class DiffCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            paramLabel = "BEFORE",
            description = "A run's name, a selector such as latest~1, a CSV file or a shader-db log.")
    private String before;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "AFTER",
            description = "The same, after the change. Not needed with --worst or --best.")
    private @Nullable String after;

    @Option(
            names = "--gpu",
            split = ",",
            paramLabel = "GPU",
            description = "Compare the runs of each of these GPUs (default: all that AFTER was run for). For two files,"
                    + " name their GPU in the report.")
    private List<String> gpus = new ArrayList<>();

    @Mixin
    private DiffOptions options;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() throws IOException {
        options.prepare(common);
        if (after == null) {
            if (!options.needsOneRunOnly() || gpus.size() > 1) {
                throw new InputException(
                        "AFTER is missing: a comparison needs two runs\nSee 'shaderstat diff --help'.");
            }
            RunSource source = gpus.isEmpty() ? common.runs() : common.runsOf(gpus.get(0));
            return options.reportAlone(source.one(before), common);
        }
        List<RunPair> pairs = new ArrayList<>();
        List<String> chosen = gpus.isEmpty() ? RunSets.gpusToCompare(before, after, common) : gpus;
        if (chosen.isEmpty()) {
            pairs.add(common.runs().pair(before, after));
        }
        for (String gpu : chosen) {
            RunPair pair = common.runsOf(gpu).pair(before, after);
            pairs.add(new RunPair(pair.before(), labelled(pair.after(), gpu)));
        }
        return options.report(pairs, common);
    }

    /** Gives the report the GPU's name as it was typed, which for a statistics file is the only name there is. */
    private Run labelled(Run run, String gpu) {
        RunInfo info = run.info();
        if (info.gpu().isEmpty() && gpus.size() > 1) {
            throw new InputException(
                    "--gpu: '" + info.name() + "' holds the results of one GPU, not of " + gpus.size());
        }
        RunInfo.Compiler compiler = GpuNames.labelled(info.compiler(), gpu);
        return new Run(info.withCompiler(compiler), run.table());
    }
}
