package shaderstat.stats;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The text files that ship in our jars. */
public final class Resources {
    private Resources() {}

    /** A table with bars between its cells, less its comments. Each row is filled up to {@code width} empty cells. */
    public static List<List<String>> table(Class<?> beside, String name, int width) {
        List<List<String>> rows = new ArrayList<>();
        for (String line : text(beside, name).split("\n", -1)) {
            if (!line.isBlank() && !line.startsWith("#")) {
                List<String> cells = new ArrayList<>();
                for (String cell : line.split("\\|", -1)) {
                    cells.add(cell.strip());
                }
                cells.addAll(Collections.nCopies(Math.max(0, width - cells.size()), ""));
                rows.add(cells);
            }
        }
        return rows;
    }

    /** The file of this name beside the class, or from the top of the class path if the name starts with a slash. */
    public static String text(Class<?> beside, String name) {
        try (InputStream in = Objects.requireNonNull(beside.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
