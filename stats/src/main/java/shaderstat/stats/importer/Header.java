package shaderstat.stats.importer;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Catalogue;

/**
 * A CSV's column names, and which of the columns say what a row is. Each of those is a position, or -1. The rest are
 * statistics.
 */
record Header(List<String> names, boolean isReplay, int app, int shader, int stage, int status, int note) {
    /** In order of preference. */
    private static final List<String> SHADER_NAMES =
            List.of("shader", "shadername", "name", "file", "filename", "path", "kernel", "program", "pipeline");

    /** The header that these cells make if one of them is a name that we know for the shader's column, or null. */
    static @Nullable Header recognise(List<String> cells) {
        List<String> keys = keys(cells);
        int hash = keys.indexOf("pipelinehash");
        int executable = keys.indexOf("executablename");
        int database = keys.indexOf("database");
        if (hash >= 0 && (executable >= 0 || database >= 0)) {
            return new Header(trimmed(cells), true, database, hash, executable, -1, -1);
        }
        int shader = first(keys, SHADER_NAMES);
        return shader < 0 ? null : namedBy(cells, shader);
    }

    static Header namedBy(List<String> cells, int shader) {
        List<String> keys = keys(cells);
        keys.set(shader, "");
        return new Header(
                trimmed(cells),
                false,
                first(keys, List.of("app", "application", "game")),
                shader,
                first(keys, List.of("stage", "shaderstage")),
                keys.indexOf("status"),
                first(keys, List.of("note", "reason")));
    }

    /** Whether it has the columns that {@code export} writes. */
    boolean isExport() {
        return app >= 0 && stage >= 0 && status >= 0;
    }

    boolean isStatistic(int cell) {
        boolean identifies = cell == app || cell == shader || cell == stage || cell == status || cell == note;
        return !identifies && !names.get(cell).isEmpty();
    }

    int statistics() {
        int count = 0;
        for (int cell = 0; cell < names.size(); cell++) {
            count += isStatistic(cell) ? 1 : 0;
        }
        return count;
    }

    private static List<String> keys(List<String> cells) {
        List<String> keys = new ArrayList<>();
        for (String cell : cells) {
            keys.add(Catalogue.normalise(cell));
        }
        return keys;
    }

    private static List<String> trimmed(List<String> cells) {
        int width = cells.size();
        while (cells.get(width - 1).isEmpty()) {
            width--;
        }
        return List.copyOf(cells.subList(0, width));
    }

    private static int first(List<String> keys, List<String> wanted) {
        for (String name : wanted) {
            if (keys.contains(name)) {
                return keys.indexOf(name);
            }
        }
        return -1;
    }
}
