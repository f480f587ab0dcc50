package shaderstat.reports.render;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import shaderstat.reports.Comparison;
import shaderstat.reports.Estimates;
import shaderstat.reports.blame.Blame;
import shaderstat.reports.blame.BlamedLines;
import shaderstat.reports.blame.SourceEdit;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.number.Figures;

/**
 * A remark on some lines of a merge request.
 *
 * @param path from the top of the repository; empty for a remark on the whole change
 * @param message a line for each GPU
 */
record LineAnnotation(Level level, String path, int first, int last, String title, List<String> message) {
    enum Level {
        /** A saving, or something to know. */
        NOTICE,
        /** A cost that the gates allow. */
        WARNING,
        ERROR
    }

    /** The gravest first, since hosts show only the first few. */
    static List<LineAnnotation> of(List<Comparison> comparisons) {
        Map<String, LineAnnotation> byPlace = new LinkedHashMap<>();
        for (Comparison comparison : comparisons) {
            for (LineAnnotation each : of(comparison)) {
                byPlace.merge(each.identity(), each, LineAnnotation::joined);
            }
        }
        return byPlace.values().stream()
                .sorted(Comparator.comparing(LineAnnotation::level).reversed())
                .toList();
    }

    private static List<LineAnnotation> of(Comparison comparison) {
        String gpu = comparison.gpu().isEmpty() ? "" : comparison.gpu() + ": ";
        String estimate = Estimates.in(comparison.diff()) ? " (estimates)" : "";
        boolean failed = comparison.failedStatistic() != null;
        List<LineAnnotation> all = new ArrayList<>();
        for (Blame.BrokenLine error : comparison.blame().errors()) {
            String message = error.message() + " (" + Figures.count(error.shaders(), "shader") + ")";
            all.add(new LineAnnotation(
                    Level.ERROR,
                    error.path(),
                    error.line(),
                    error.line(),
                    "Shader does not compile",
                    List.of(message)));
        }
        for (BlamedLines lines : comparison.blame().lines()) {
            SourceEdit edit = lines.edit();
            Level level = !lines.isCostly() ? Level.NOTICE : failed ? Level.ERROR : Level.WARNING;
            List<String> message = new ArrayList<>(List.of(gpu + lines.summary() + estimate));
            message.addAll(comparison.blame().notes());
            all.add(new LineAnnotation(
                    level, edit.path(), edit.first(), edit.last(), "Shader cost of " + edit.place(), message));
        }
        for (GateResult gate : comparison.verdict().failures()) {
            List<String> message = new ArrayList<>(
                    List.of(gpu + gate.finding() + (gate.statistic().isEmpty() ? "" : estimate)));
            gate.files().stream().limit(3).forEach(file -> message.add(file.shader() + ": " + file.detailWithOthers()));
            all.add(new LineAnnotation(Level.ERROR, "", 1, 1, "Failed " + gate.rule(), message));
        }
        if (!comparison.diff().notices().isEmpty()) {
            all.add(new LineAnnotation(
                    Level.NOTICE,
                    "",
                    1,
                    1,
                    "Shader statistics",
                    comparison.diff().notices()));
        }
        return all;
    }

    /** Equal for the remarks of several GPUs on one thing. */
    String identity() {
        return path + ":" + first + ":" + title;
    }

    private LineAnnotation joined(LineAnnotation other) {
        List<String> lines = Stream.concat(message.stream(), other.message.stream())
                .distinct()
                .toList();
        return new LineAnnotation(Collections.max(List.of(level, other.level)), path, first, last, title, lines);
    }
}
