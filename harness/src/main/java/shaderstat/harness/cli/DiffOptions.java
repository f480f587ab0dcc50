package shaderstat.harness.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shaderstat.corpus.Corpus;
import shaderstat.harness.explain.Explainer;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Extremes;
import shaderstat.reports.diff.SourceChanges;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.render.ExtremeLists;
import shaderstat.reports.render.Format;
import shaderstat.reports.render.GateLog;
import shaderstat.reports.render.Layout;
import shaderstat.reports.render.OpenGlReport;
import shaderstat.stats.Run;
import shaderstat.stats.history.Standing;
import shaderstat.stats.source.RunPair;

/** The options of every command that ends in a report, and the one way from runs to a report and an exit code. */
final class DiffOptions {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "text, commit, markdown, json, csv, html, junit, shader-db, github or codequality (default: by the extension"
                            + " of -o; shader-db for two logs; otherwise text).")
    private @Nullable String format;

    @Mixin
    private OutputOption output;

    @Mixin
    private GateOptions gateOptions;

    @Mixin
    private SelectionOptions selectionOptions;

    @Mixin
    private LayoutOptions layoutOptions;

    /** Refuses a mistake in these options, so that it does not come to light only after a long compilation. */
    void prepare(CommonOptions common) throws IOException {
        if (format != null) {
            Format.named(format);
        }
        gateOptions.gates(common.config());
        InputGuard.protectNamed(output.file(), common);
    }

    /** Compares a pair of runs for each GPU, writes the report, and returns the exit code. */
    int report(List<RunPair> pairs, CommonOptions common) throws IOException {
        return report(pairs, null, List.of(), common, comparisons -> "");
    }

    /** With what the files tell of the change, if they were read, and the corpora that are still open. Also ends with a message that is made from the comparisons. */
    int report(
            List<RunPair> pairs,
            @Nullable SourceChanges changes,
            List<Corpus> open,
            CommonOptions common,
            Function<List<Comparison>, String> epilogue)
            throws IOException {
        InputGuard.protectRead(output.file(), open);
        Gates gates = gateOptions.gates(common.config());
        List<Comparison> comparisons = new ArrayList<>();
        boolean passed = true;
        for (RunPair pair : pairs) {
            if (gates.isGated()) {
                Standing.requireGateable(pair.before().info(), pair.after().info());
            }
            Comparison comparison =
                    Comparison.of(Diff.of(pair.before(), pair.after(), selectionOptions.selection(), changes), gates);
            comparisons.add(comparison);
            passed &= comparison.verdict().passed();
        }
        Layout layout = layout();
        Format chosen = format(pairs.get(0), layout);
        if (chosen.showsBlame() || !passed) {
            try (Explainer explainer = new Explainer(common.sources(), common.dbArguments()).borrowing(open)) {
                comparisons.replaceAll(explainer::withBlame);
                if (chosen == Format.HTML) {
                    comparisons.replaceAll(explainer::withExplanations);
                }
            }
        }
        output.write(out -> chosen.write(comparisons, layout, out), common);
        common.err().print(GateLog.render(comparisons) + epilogue.apply(comparisons));
        return passed ? ExitCode.DONE : ExitCode.CHECK_FAILED;
    }

    /** What report-fossil.py makes of a lone file: its worst and best shaders. */
    int reportAlone(Run run, CommonOptions common) throws IOException {
        Layout layout = layout();
        List<Extremes> lists =
                Extremes.of(run, selectionOptions.selection(), layout.extremes(), ExtremeLists.USUAL_LENGTH);
        output.write(out -> out.write(ExtremeLists.report(run.info(), lists, layout.colour())), common);
        return ExitCode.DONE;
    }

    /** Whether the options ask for nothing that needs a second run. */
    boolean needsOneRunOnly() {
        return !layout().extremes().isEmpty()
                && !gateOptions.givesRules()
                && (format == null || Format.named(format) == Format.TEXT);
    }

    private Layout layout() {
        return layoutOptions.layout(output.file() == null && LayoutOptions.terminalTakesColour());
    }

    private Format format(RunPair pair, Layout layout) {
        if (format != null) {
            return Format.named(format);
        }
        Path file = output.file();
        Format byExtension = file == null ? null : Format.ofFile(file.toString());
        if (byExtension != null) {
            return byExtension;
        }
        boolean logs = OpenGlReport.suits(pair.before());
        boolean asksForText = !layout.lists().isEmpty() || !layout.extremes().isEmpty() || layout.hideTable();
        return (logs && !asksForText) || layout.summaryOnly() ? Format.SHADER_DB : Format.TEXT;
    }
}
