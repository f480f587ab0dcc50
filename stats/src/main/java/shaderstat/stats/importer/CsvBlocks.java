package shaderstat.stats.importer;

import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Parses a CSV in blocks of whole lines, on every core. That goes on for as long as there is no quote, as in all that
 * fossilize-replay writes. Past a quote only a parser can tell where a row ends, so the rest is left for one.
 */
final class CsvBlocks {
    /** Small enough that a block's cells are dead by the next collection of garbage. */
    private static final int BLOCK_CHARS = 1 << 16;

    private static final int BLOCKS_AHEAD = 2 * Math.min(Runtime.getRuntime().availableProcessors(), 8);

    private final PushbackReader in;
    private final CSVFormat format;
    private final char[] buffer = new char[BLOCK_CHARS];
    private final Deque<FutureTask<List<CSVRecord>>> ahead = new ArrayDeque<>();
    private boolean ended;

    CsvBlocks(Reader in, CSVFormat format) {
        this.in = new PushbackReader(in, BLOCK_CHARS);
        this.format = format;
    }

    /** The next rows, a line each; none when only the {@link #rest} is left. */
    List<CSVRecord> next() throws IOException {
        while (!ended && ahead.size() < BLOCKS_AHEAD) {
            startBlock();
        }
        FutureTask<List<CSVRecord>> first = ahead.poll();
        if (first == null) {
            return List.of();
        }
        // Running a task that another thread has begun does nothing, so this thread works instead of waiting.
        first.run();
        for (var later = ahead.iterator(); later.hasNext() && !first.isDone(); ) {
            later.next().run();
        }
        try {
            return first.get();
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    Reader rest() {
        return in;
    }

    private void startBlock() throws IOException {
        int length = Math.max(in.read(buffer), 0);
        int end = length;
        while (end > 0 && buffer[end - 1] != '\n') {
            end--;
        }
        String lines = new String(buffer, 0, end);
        ended = end == 0 || lines.indexOf('"') >= 0;
        int taken = ended ? 0 : end;
        in.unread(buffer, taken, length - taken);
        if (!ended) {
            FutureTask<List<CSVRecord>> task =
                    new FutureTask<>(() -> CSVParser.parse(lines, format).getRecords());
            ahead.add(task);
            ForkJoinPool.commonPool().execute(task);
        }
    }
}
