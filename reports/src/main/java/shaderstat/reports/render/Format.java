package shaderstat.reports.render;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.Comparison;
import shaderstat.reports.Estimates;
import shaderstat.reports.GpuSummary;
import shaderstat.reports.html.HtmlReport;
import shaderstat.stats.InputException;

/** The formats of a report. A new one is a class in this package, a constant and a case here. */
public enum Format {
    TEXT(null),
    COMMIT(null),
    MARKDOWN(".md"),
    JSON(".json"),
    CSV(".csv"),
    HTML(".html"),
    JUNIT(".xml"),
    SHADER_DB(null),
    GITHUB(null),
    CODEQUALITY(null);

    private final @Nullable String extension;

    Format(@Nullable String extension) {
        this.extension = extension;
    }

    /** The format that {@code --format} calls by this name. */
    public static Format named(String name) {
        List<String> labels = new ArrayList<>();
        for (Format format : values()) {
            String label = format.name().toLowerCase(Locale.ROOT).replace('_', '-');
            if (label.equalsIgnoreCase(name)) {
                return format;
            }
            labels.add(label);
        }
        throw new InputException("--format: there is no format '" + name + "'", name, labels);
    }

    /** The format that a file's extension stands for, or null. */
    public static @Nullable Format ofFile(String fileName) {
        for (Format format : values()) {
            if (format.extension != null && fileName.toLowerCase(Locale.ROOT).endsWith(format.extension)) {
                return format;
            }
        }
        return null;
    }

    /** One GPU's text has none, since it is that of Mesa's script. */
    private static String opening(List<Comparison> comparisons) {
        if (comparisons.size() < 2) {
            return "";
        }
        String note = GpuSummary.note(comparisons);
        return Text.aligned(GpuSummary.table(comparisons)) + (note.isEmpty() ? "" : Text.printable(note) + "\n") + "\n";
    }

    /** Writes the report of one comparison for each GPU. */
    public void write(List<Comparison> comparisons, Layout layout, Writer out) throws IOException {
        switch (this) {
            case TEXT ->
                out.write(opening(comparisons)
                        + Text.perGpu(
                                comparisons,
                                each -> RemarkLines.of(each)
                                        + TextFormat.render(each.diff(), layout)
                                        + estimates(each)));
            case SHADER_DB ->
                out.write(Text.perGpu(
                        comparisons,
                        each -> RemarkLines.forCommitMessage(each)
                                + OpenGlReport.whole(each.diff(), layout)
                                + estimates(each)));
            case COMMIT -> out.write(CommitFormat.render(comparisons));
            case MARKDOWN -> out.write(MarkdownFormat.render(comparisons));
            case JSON -> JsonFormat.write(comparisons, layout, out);
            case CSV -> CsvFormat.write(comparisons, layout, out);
            case HTML -> out.write(HtmlReport.render(comparisons));
            case JUNIT -> JunitFormat.write(comparisons, out);
            case GITHUB -> out.write(AnnotationFormats.github(LineAnnotation.of(comparisons)));
            case CODEQUALITY -> JsonFormat.print(AnnotationFormats.codeQuality(LineAnnotation.of(comparisons)), out);
        }
    }

    /** Last, so that a script which reads Mesa's layouts finds all else where it expects it. */
    private static String estimates(Comparison comparison) {
        return Estimates.in(comparison.diff()) ? Estimates.NOTE + "\n" : "";
    }

    /** Whether it names the lines to blame even when every gate passes. */
    public boolean showsBlame() {
        return List.of(MARKDOWN, JSON, HTML, GITHUB, CODEQUALITY).contains(this);
    }
}
