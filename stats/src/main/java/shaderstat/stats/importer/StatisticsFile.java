package shaderstat.stats.importer;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunTable;

/** Reads a statistics file of any kind, which it tells from the content. The file is read once, so it may be a pipe. */
public final class StatisticsFile {
    /** The back end of a run that was read from a {@code fossilize-replay} CSV. */
    public static final String FOSSILIZE = "fossilize";
    /** The back end of a run that was read from a shader-db log. */
    public static final String SHADER_DB = "shader-db";
    /** The back end that asks a driver what shader-db's {@code run} does. */
    public static final String OPENGL = "opengl";
    /** The back end of a run that was read from any other CSV. */
    public static final String CSV = "csv";
    /** The setting in which a log's run has the compile time of all its threads. */
    public static final String CPU_SECONDS = "cpu-seconds";

    static final int MAX_LINE_CHARS = 1 << 20;

    private static final int HEAD_CHARS = 1 << 16;
    private static final int HEAD_LINES = 100;
    private static final int SHORT_ROW_CHARS = 32;
    private static final int MAX_EXPECTED_ROWS = 1 << 20;

    private StatisticsFile() {}

    /** The run is named after the file. */
    public static Run read(Path file, Catalogue catalogue, Consumer<String> warn) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + ": is a folder, not a statistics file");
        }
        try (Reader in = new InputStreamReader(open(file), StandardCharsets.UTF_8)) {
            Instant time = Files.getLastModifiedTime(file).toInstant();
            return read(in, Files.size(file), time, new Source(file.toString(), catalogue, warn));
        } catch (ZipException | EOFException e) {
            throw new InputException(file + ": not a whole gzip file");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InputStream open(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        return file.toString().endsWith(".gz") ? new GZIPInputStream(in) : in;
    }

    /** {@code bytes} is 0 where the size is not known. */
    static Run read(Reader reader, long bytes, Instant time, Source source) throws IOException {
        PushbackReader in = new PushbackReader(reader, HEAD_CHARS);
        String head = peek(in);
        if (head.indexOf('\0') >= 0) {
            throw source.error("not UTF-8 text; if it comes from a spreadsheet, save it as CSV UTF-8");
        }
        if (MaliocJson.isJson(head)) {
            MaliocJson json = new MaliocJson(source);
            RunTable table = json.read(in);
            return run(source, time, json.compiler(), table);
        }
        List<String> lines = firstLines(head);
        CsvStart start = ShaderDbLog.isLog(lines) ? null : CsvStart.find(lines);
        if (start == null) {
            ShaderDbLog log = new ShaderDbLog(source);
            RunTable table = log.read(in);
            return run(source, time, SHADER_DB, Map.of(CPU_SECONDS, Double.toString(log.cpuSeconds())), table);
        }
        RunTable table = new CsvTable(source, start, expectedRows(bytes, lines)).read(in);
        return run(source, time, start.header().isReplay() ? FOSSILIZE : CSV, Map.of(), table);
    }

    /** A little over what the first lines suggest, so that the columns are made once and need not grow. */
    private static int expectedRows(long bytes, List<String> lines) {
        long sampled = 0;
        for (String line : lines) {
            sampled += Math.max(line.length(), SHORT_ROW_CHARS);
        }
        return (int) Math.min(bytes * lines.size() / sampled * 11 / 10, MAX_EXPECTED_ROWS);
    }

    private static Run run(Source source, Instant time, String backend, Map<String, String> settings, RunTable table) {
        return run(source, time, new RunInfo.Compiler(backend, "", "", "", "", "", Map.of(), settings), table);
    }

    private static Run run(Source source, Instant time, RunInfo.Compiler compiler, RunTable table) {
        return new Run(
                new RunInfo(
                        source.name(),
                        time,
                        compiler,
                        RunInfo.Corpus.UNKNOWN,
                        RunInfo.Origin.UNKNOWN,
                        RunInfo.Shard.WHOLE),
                table);
    }

    /** The start of the text, which stays to be read, less a byte order mark. */
    private static String peek(PushbackReader in) throws IOException {
        char[] head = new char[HEAD_CHARS];
        int length = 0;
        int count;
        while (length < head.length && (count = in.read(head, length, head.length - length)) >= 0) {
            length += count;
        }
        int from = head[0] == '\ufeff' ? 1 : 0;
        in.unread(head, from, length - from);
        return new String(head, from, length - from);
    }

    private static List<String> firstLines(String head) {
        List<String> lines = new ArrayList<>();
        for (var all = head.lines().iterator(); all.hasNext() && lines.size() < HEAD_LINES; ) {
            lines.add(all.next());
        }
        return lines;
    }
}
