package shaderstat.passes.gpu;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import shaderstat.stats.InputException;
import shaderstat.stats.Resources;
import shaderstat.stats.chip.Chips;
import shaderstat.stats.toml.TomlTable;

/** Finds GPU models: the shipped ones by name or alias, and a user's by the path of its file. */
public final class GpuModels {
    public static final List<String> SHIPPED =
            List.of("polaris10", "vega10", "navi10", "navi21", "navi31", "gfx1201", "intel-like", "mobile-like");

    /** The compiler whose habits the AMD models follow. */
    public static final String REFERENCE_DRIVER = "Mesa 26";

    private static final String SUFFIX = ".toml";

    private GpuModels() {}

    /** Whether the reference is a path and not a name. */
    public static boolean isFile(String reference) {
        return reference.toLowerCase(Locale.ROOT).endsWith(SUFFIX) || reference.indexOf('/') >= 0;
    }

    /** Loads a shipped model, whose name may be in any letter case, or a file. */
    public static GpuModel load(String reference) {
        List<TomlTable> layers = new ArrayList<>();
        Set<Path> seen = new HashSet<>();
        Path from = Path.of("");
        String place = "";
        for (String next = reference; !next.isEmpty() || layers.isEmpty(); ) {
            TomlTable layer;
            if (isFile(next)) {
                from = from.resolveSibling(next).normalize();
                if (!seen.add(from.toAbsolutePath())) {
                    throw new InputException(place + "leads back to " + from);
                }
                layer = TomlTable.read(from);
            } else {
                layer = readShipped(shippedName(next, place));
            }
            layers.add(layer);
            place = layer.place("extends") + ": ";
            next = layer.string("extends", "");
        }
        return new GpuModel(isFile(reference) ? stem(Path.of(reference)) : shippedName(reference, ""), layers);
    }

    /** Rebuilds a model from its {@link GpuModel#text}, as a run has stored it. */
    public static GpuModel fromText(String name, String text) {
        return new GpuModel(name, List.of(TomlTable.parse("stored GPU model " + name, text)));
    }

    private static String stem(Path file) {
        String name = file.getFileName().toString();
        return name.toLowerCase(Locale.ROOT).endsWith(SUFFIX)
                ? name.substring(0, name.length() - SUFFIX.length())
                : name;
    }

    private static String shippedName(String typed, String place) {
        String name = Chips.recordedName(typed).toLowerCase(Locale.ROOT);
        if (!SHIPPED.contains(name)) {
            List<String> known = new ArrayList<>(SHIPPED);
            for (String shipped : SHIPPED) {
                known.addAll(Chips.aliases(shipped));
            }
            throw new InputException(place + "unknown GPU model '" + typed + "'", typed, known);
        }
        return name;
    }

    private static TomlTable readShipped(String name) {
        return TomlTable.parse("GPU model " + name, Resources.text(GpuModels.class, name + SUFFIX));
    }
}
