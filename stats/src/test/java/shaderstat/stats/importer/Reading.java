package shaderstat.stats.importer;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import shaderstat.stats.Run;
import shaderstat.stats.Runs;

/** What came of reading a text as the statistics file {@code in}. */
record Reading(Run run, List<String> warnings) {
    static Reading of(String text) {
        List<String> warnings = new ArrayList<>();
        try {
            Source source = new Source("in", Runs.CATALOGUE, warnings::add);
            return new Reading(StatisticsFile.read(new StringReader(text), 0, Instant.EPOCH, source), warnings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String csv() {
        return Runs.csv(run.table());
    }
}
