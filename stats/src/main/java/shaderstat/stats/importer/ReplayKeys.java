package shaderstat.stats.importer;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import shaderstat.stats.InputException;
import shaderstat.stats.Stages;
import shaderstat.stats.TableBuilder;
import shaderstat.stats.export.SafeCsv;
import shaderstat.stats.name.ArchiveNames;

/** A {@code fossilize-replay} row is one executable of one pipeline of one archive. */
final class ReplayKeys implements RowKeys {
    /** A pipeline has at most one of each, where it may have any number of ray stages. */
    private static final Set<String> SINGLE_STAGES = Set.of("vs", "tcs", "tes", "gs", "fs", "task", "mesh");

    private final Source source;
    private final PipelineHashes hashes = new PipelineHashes();
    private final Set<String> archives = new HashSet<>();
    private final Map<String, Executable> executables = new HashMap<>();

    // A pipeline's rows are adjacent, so most of a row's key is the last row's.
    private String archive = "";
    private int app = -1;
    private String hashCell = "";
    private byte[] hash = {};
    private int pipeline;
    private boolean repeatReported;

    /** An executable's short name, and how often the pipeline that had it last had it. */
    private static final class Executable {
        final String stage;
        int pipeline;
        int ordinal;

        Executable(String stage) {
            this.stage = stage;
        }
    }

    ReplayKeys(Source source) {
        this.source = source;
    }

    @Override
    public boolean startRow(Cells cells, Header header, TableBuilder table) {
        boolean sameArchive = app >= 0 && cells.text(header.app()).equals(archive);
        if (!sameArchive) {
            archive = Source.requireDecoded(cells.text(header.app()));
            app = table.app(archive);
            archives.add(archive);
        }
        String cell = cells.text(header.shader());
        if (!sameArchive || !cell.equals(hashCell)) {
            hashCell = cell;
            hash = hashes.require(SafeCsv.unguard(cell), cells.line()).getBytes(StandardCharsets.US_ASCII);
            pipeline++;
        }
        table.row(app, hash, 0, hash.length, table.stage(stage(cells.text(header.stage()), cells.line())));
        return true;
    }

    private String stage(String name, long line) {
        Executable executable = executables.get(name);
        if (executable == null) {
            if (name.isEmpty()) {
                throw new InputException("the row has no executable name");
            }
            executable = new Executable(Stages.shortName(name));
            executables.put(name, executable);
        }
        if (SINGLE_STAGES.contains(executable.stage)) {
            // If it repeats, the table refuses it as the duplicate that it is.
            return executable.stage;
        }
        executable.ordinal = executable.pipeline == pipeline ? executable.ordinal + 1 : 1;
        executable.pipeline = pipeline;
        String stage = Stages.numbered(executable.stage, executable.ordinal);
        if (executable.ordinal > 1 && !repeatReported) {
            repeatReported = true;
            source.warn(
                    line,
                    "duplicate executable " + Source.quote(name) + " in pipeline " + hashCell + " is kept as " + stage
                            + ", and further ones likewise");
        }
        return stage;
    }

    @Override
    public void finish(TableBuilder table) {
        hashes.finish(source, true);
        table.renameApps(ArchiveNames.appsByPath(archives));
    }
}
