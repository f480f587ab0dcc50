package shaderstat.stats.importer;

import shaderstat.stats.TableBuilder;

/** Says which shader a CSV row is about. */
interface RowKeys {
    /** Starts the row in the table, or returns false if it is about no shader. */
    boolean startRow(Cells cells, Header header, TableBuilder table);

    /** Does what needs every row to have been read. */
    void finish(TableBuilder table);
}
