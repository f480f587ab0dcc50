package shaderstat.stats.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;

/** For {@code .ci/fuzz}. Every input is read as a log, and also as whatever kind of file it looks like. */
public final class StatisticsFileFuzzer {
    private StatisticsFileFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        String text = new String(input, UTF_8);
        Source source = new Source("fuzzed", Catalogue.standard(), warning -> {});
        try {
            new ShaderDbLog(source).read(new StringReader(text));
        } catch (InputException refusal) {
            // A refusal is a right outcome.
        }
        try {
            StatisticsFile.read(new StringReader(text), input.length, Instant.EPOCH, source);
        } catch (InputException refusal) {
            // As above.
        }
    }
}
