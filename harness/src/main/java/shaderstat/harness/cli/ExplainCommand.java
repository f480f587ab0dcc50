package shaderstat.harness.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shaderstat.harness.explain.Explainer;
import shaderstat.reports.Explanation;
import shaderstat.reports.render.ExplanationFormat;
import shaderstat.reports.render.Format;
import shaderstat.stats.source.RunPair;
import shaderstat.stats.source.RunSource;

@Command(
        name = "explain",
        description = "Show what each line of one shader costs, or why its numbers moved between two runs.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  shaderstat explain post/bloom.frag/fs latest",
            "  shaderstat explain bloom.frag compare-before compare-after"
        })
final class ExplainCommand implements Callable<Integer> {
    /** The diff of an unrolled loop runs to thousands of lines, which would scroll its cause off a terminal. */
    private static final int SCREENFUL = 60;

    @Parameters(index = "0", paramLabel = "SHADER", description = "Its name as a report prints it, or a unique part.")
    private String shader;

    @Parameters(index = "1", paramLabel = "RUN", description = "A run's name, or a selector such as latest~1.")
    private String run;

    @Parameters(index = "2", arity = "0..1", paramLabel = "AFTER", description = "A second run, to compare with RUN.")
    private @Nullable String after;

    @Option(names = "--gpu", paramLabel = "GPU", description = "Take this GPU's runs, where there are several.")
    private @Nullable String gpu;

    @Option(
            names = "--ir",
            description = "With one run, also print the final IR and the model's machine code, or RADV's ACO IR.")
    private boolean withIr;

    @Option(
            names = "--format",
            paramLabel = "text|json|html",
            description = "What to write (default: by the extension of -o; otherwise text).")
    private @Nullable ExplanationFormat format;

    @Mixin
    private OutputOption output;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() throws IOException {
        InputGuard.protectNamed(output.file(), common);
        RunSource runs = gpu == null ? common.runs() : common.runsOf(gpu);
        Explanation explanation;
        try (Explainer explainer = new Explainer(common.sources(), common.dbArguments())) {
            if (after == null) {
                explanation = explainer.explain(shader, runs.one(run), withIr);
            } else {
                RunPair pair = runs.pair(run, after);
                explanation = explainer.explain(shader, pair.before(), pair.after());
            }
        }
        boolean shorten = after != null && output.file() == null && Boolean.getBoolean("shaderstat.stdout.terminal");
        int mostLines = shorten ? SCREENFUL : Integer.MAX_VALUE;
        boolean colour = output.file() == null && LayoutOptions.terminalTakesColour();
        output.write(out -> format().write(explanation, colour, mostLines, out), common);
        return ExitCode.DONE;
    }

    private ExplanationFormat format() {
        if (format != null) {
            return format;
        }
        Format byExtension = Format.ofFile(String.valueOf(output.file()));
        return byExtension == Format.HTML
                ? ExplanationFormat.HTML
                : byExtension == Format.JSON ? ExplanationFormat.JSON : ExplanationFormat.TEXT;
    }
}
