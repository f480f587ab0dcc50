package shaderstat.stats.importer;

import java.util.Locale;
import java.util.Set;
import shaderstat.stats.InputException;
import shaderstat.stats.Stages;
import shaderstat.stats.Status;
import shaderstat.stats.TableBuilder;
import shaderstat.stats.export.SafeCsv;

/** A row of an export, or of another tool's table, has the shader's name and perhaps its app, stage and status. */
final class NamedKeys implements RowKeys {
    private static final Set<String> SUMMARIES = Set.of("total", "totals", "grand total", "sum", "average", "mean");

    private final Source source;
    private final PipelineHashes hashes = new PipelineHashes();

    NamedKeys(Source source) {
        this.source = source;
    }

    @Override
    public boolean startRow(Cells cells, Header header, TableBuilder table) {
        String app = name(cells, header.app());
        String shader = hashes.check(name(cells, header.shader()), cells.line());
        String stage = name(cells, header.stage());
        if (stage.isEmpty() && SUMMARIES.contains((app + shader).toLowerCase(Locale.ROOT))) {
            source.warn(cells.line(), Source.quote(app + shader) + " is taken for a summary row and left out");
            return false;
        }
        if (shader.isEmpty()) {
            throw new InputException("the row has no shader name");
        }
        // As in a corpus, a path's first folder is its app.
        int slash = shader.indexOf('/');
        if (header.app() < 0 && slash > 0) {
            app = shader.substring(0, slash);
            shader = shader.substring(slash + 1);
        }
        table.row(app, shader, header.isExport() ? stage : Stages.shortName(stage));
        table.status(status(cells.text(header.status())), SafeCsv.unguard(cells.text(header.note())));
        return true;
    }

    private static String name(Cells cells, int cell) {
        return Source.requireDecoded(SafeCsv.unguard(cells.text(cell)));
    }

    private static Status status(String cell) {
        Status status = cell.isEmpty() ? Status.OK : Status.withLabel(cell);
        if (status == null) {
            throw new InputException(
                    "status " + Source.quote(cell) + " is none of ok, unsupported, invalid, failed and timeout");
        }
        return status;
    }

    @Override
    public void finish(TableBuilder table) {
        hashes.finish(source, false);
    }
}
