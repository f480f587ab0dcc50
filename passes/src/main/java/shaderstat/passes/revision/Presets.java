package shaderstat.passes.revision;

import java.util.List;
import shaderstat.stats.InputException;
import shaderstat.stats.Resources;
import shaderstat.stats.toml.TomlTable;

/** The revisions that ship with shaderstat. Each is a resource beside this class. */
public final class Presets {
    public static final String DEFAULT = "default";

    public static final List<String> NAMES = List.of(
            DEFAULT,
            "no-unroll",
            "cost-early",
            "cost-delayed",
            "count-statements",
            "count-nodes",
            "offsets-iterative",
            "offsets-recursive",
            "no-offsets");

    private Presets() {}

    public static Revision named(String name) {
        if (!NAMES.contains(name)) {
            throw new InputException("no preset or file is named '" + name + "'", name, NAMES);
        }
        return RevisionReader.read(name, TomlTable.parse(name, Resources.text(Presets.class, name + ".toml")));
    }
}
