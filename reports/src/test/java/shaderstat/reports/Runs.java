package shaderstat.reports;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.gate.Rule;
import shaderstat.reports.render.Format;
import shaderstat.reports.render.Layout;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.TableBuilder;

/** Small runs for tests, written as text. */
public final class Runs {
    private Runs() {}

    /**
     * A run on navi21. A row is {@code app/shader/stage} and then a figure for each statistic, with {@code -} for none;
     * or a status and its reason.
     */
    public static Run run(String statistics, String... rows) {
        TableBuilder table = new TableBuilder();
        int[] columns = Arrays.stream(statistics.split(" "))
                .mapToInt(name -> table.column(Catalogue.standard().statistic(name)))
                .toArray();
        for (String row : rows) {
            String[] cells = row.split(" ", -1);
            int firstSlash = cells[0].indexOf('/');
            int lastSlash = cells[0].lastIndexOf('/');
            table.row(
                    cells[0].substring(0, firstSlash),
                    cells[0].substring(firstSlash + 1, lastSlash),
                    cells[0].substring(lastSlash + 1));
            Status status = Status.withLabel(cells[1]);
            if (status != null) {
                table.status(status, row.split(" ", 3)[2]);
                continue;
            }
            for (int i = 0; i < columns.length; i++) {
                if (!cells[i + 1].equals("-")) {
                    table.set(columns[i], Double.parseDouble(cells[i + 1]));
                }
            }
        }
        return run(table.build());
    }

    public static Run run(RunTable table) {
        return on("builtin", "navi21", new Run(RunInfo.of("run", Instant.EPOCH, ""), table));
    }

    /** The same results from another back end and GPU. */
    public static Run on(String backend, String gpu, Run run) {
        RunInfo info = run.info();
        return new Run(
                new RunInfo(
                        info.name(),
                        info.time(),
                        RunInfo.Compiler.of(backend, gpu),
                        info.corpus(),
                        info.origin(),
                        info.shard()),
                run.table());
    }

    /** Shaders in apps of 50, with a figure in each statistic that {@code growth} raises or lowers by turns. */
    public static Run large(int shaders, List<String> statistics, int growth) {
        TableBuilder table = new TableBuilder(shaders);
        int[] columns = statistics.stream()
                .mapToInt(name -> table.column(Catalogue.standard().statistic(name)))
                .toArray();
        for (int i = 0; i < shaders; i++) {
            table.row("app" + i / 50, "materials/shader" + i + ".frag", "fs");
            for (int column : columns) {
                long base = 100 + (i * 7919L + column * 104_729L) % 9973;
                table.set(column, base + (i % 3 == 0 ? -growth : growth) * (1L + i % 41));
            }
        }
        return run(table.build());
    }

    public static Comparison compare(Run before, Run after, String... rules) {
        List<Rule> parsed =
                Arrays.stream(rules).map(rule -> Rule.parse(rule, "--fail-on")).toList();
        return Comparison.of(Diff.of(before, after), new Gates(parsed, List.of()));
    }

    public static String render(Format format, Comparison... comparisons) {
        return render(format, Layout.DEFAULT, comparisons);
    }

    public static String render(Format format, Layout layout, Comparison... comparisons) {
        StringWriter out = new StringWriter();
        try {
            format.write(List.of(comparisons), layout, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }

    /** A file under the shared {@code data/reports}; the test is skipped without it. */
    public static Path shared(String name) {
        Path file = Path.of(System.getProperty("shaderstat.shared"), "data", "reports", name);
        assumeTrue(Files.exists(file), "the shared data is not beside the checkout");
        return file;
    }
}
