package shaderstat.stats;

import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import shaderstat.stats.export.RunCsv;

/** Runs for tests. */
public final class Runs {
    public static final Catalogue CATALOGUE = Catalogue.standard();

    private Runs() {}

    /** The table as {@code export --notes} prints it. */
    public static String csv(RunTable table) {
        var text = new StringWriter();
        RunCsv.write(table, true, text);
        return text.toString();
    }

    public static Run run(String name, RunTable table) {
        return new Run(RunInfo.of(name, Instant.EPOCH, "builtin"), table);
    }

    public static RunInfo info(String name, Instant time, String gpu, String commit, String branch, String... labels) {
        return new RunInfo(
                name,
                time,
                RunInfo.Compiler.of("builtin", gpu),
                RunInfo.Corpus.UNKNOWN,
                new RunInfo.Origin(commit, branch, List.of(labels)),
                RunInfo.Shard.WHOLE);
    }

    /** Shaders with twenty statistics each, which depend on the shader's number and its version. */
    public static RunTable table(int from, int to, IntUnaryOperator version) {
        var table = new TableBuilder();
        for (int shader = from; shader < to; shader++) {
            var random = new Random(shader * 1_000_003L + version.applyAsInt(shader));
            table.row("app" + shader % 7, Long.toHexString(shader * 0x9e3779b97f4a7c15L), "fs");
            table.set(table.column(CATALOGUE.statistic("Hash")), random.nextLong());
            for (int i = 0; i < 19; i++) {
                table.set(table.column(CATALOGUE.statistic("figure" + i)), random.nextInt(3000));
            }
        }
        return table.build();
    }

    public static RunTable table(int shaders) {
        return table(0, shaders, shader -> 0);
    }

    /** Every kind of name, status and value that a table can hold. */
    public static RunTable awkward() {
        var table = new TableBuilder();
        int instrs = table.column(CATALOGUE.statistic("Instrs"));
        int cycles = table.column(CATALOGUE.statistic("Cycles"));
        int hash = table.column(CATALOGUE.statistic("Hash"));
        table.row("=app", "=1+1", "fs")
                .set(instrs, 31_257_819_536L)
                .set(cycles, 0.015625)
                .set(hash, Long.MIN_VALUE);
        table.row("a b", "q\"uo,te\\\nline.spv", "vs").set(cycles, -1.125).set(hash, -1L);
        table.row("a b", "'=x", "vs_gs").set(instrs, 0).status(Status.OK, "loop costs: 61 12");
        table.row("äpp", "İı 日本 😀.spv", "cs").set(instrs, Integer.MIN_VALUE).set(cycles, 1e-7);
        table.row("äpp", "broken.spv", "unknown").status(Status.INVALID, "word 5: \"bad\"\nmagic");
        return table.build();
    }
}
