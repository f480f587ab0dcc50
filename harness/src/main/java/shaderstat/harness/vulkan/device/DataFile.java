package shaderstat.harness.vulkan.device;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import shaderstat.stats.Resources;

/** Reads the tables of Vulkan facts: rows of words, where an indented line continues the row above. */
public final class DataFile {
    private DataFile() {}

    public static List<List<String>> rows(Class<?> beside, String name) {
        List<List<String>> rows = new ArrayList<>();
        for (String line : Resources.text(beside, name).split("\n", -1)) {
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
