package shaderstat.harness.vulkan.device;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Reads the tables of Vulkan facts: rows of words, where an indented line continues the row above. */
public final class DataFile {
    private DataFile() {}

    public static List<List<String>> rows(Class<?> owner, String name) {
        String text;
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
            text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<List<String>> rows = new ArrayList<>();
        for (String line : text.split("\n", -1)) {
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }
            if (!line.startsWith(" ")) {
                rows.add(new ArrayList<>());
            }
            Collections.addAll(rows.get(rows.size() - 1), line.trim().split(" ", -1));
        }
        return rows;
    }
}
