package shaderstat.passes.gpu;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.ir.toml.TomlTable;

/** A chip's limits, features and costs. It is immutable; {@link GpuModels} loads it. */
public final class GpuModel {
    private static final List<String> TABLES = List.of("offsets", "lowering");
    private static final List<String> KEYS = List.of("extends", "summary", "calibrated", "offsets", "lowering");
    private static final OffsetRule NO_FOLDING = new OffsetRule(0, false);

    private final String name;
    private final String summary;
    private final boolean calibrated;
    private final Map<Space, OffsetRule> offsets = new EnumMap<>(Space.class);
    private final Lowering lowering;
    private final String text;

    GpuModel(String name, List<TomlTable> layers) {
        Settings settings = new Settings(layers).allowOnly(KEYS);
        this.name = name;
        // A change to a calibrated model is not calibrated, so these two are not inherited.
        summary = layers.get(0).string("summary", "");
        calibrated = layers.get(0).bool("calibrated", false);
        Map<String, Op> ops = new LinkedHashMap<>();
        for (Op op : Op.values()) {
            ops.put(op.label(), op);
        }
        readOffsets(settings.table("offsets"));
        lowering = new Lowering(settings.table("lowering"), ops);
        StringBuilder out = new StringBuilder();
        for (String table : TABLES) {
            Settings values = settings.table(table);
            for (String key : values.keys()) {
                values.print(table + ".", key, out);
            }
        }
        text = out.toString();
    }

    private void readOffsets(Settings table) {
        Map<String, Space> spaces = Keys.index(Space.values());
        for (String key : table.allowOnly(spaces.keySet()).keys()) {
            Settings rule = table.table(key).allowOnly(List.of("max", "wrap"));
            offsets.put(spaces.get(key), new OffsetRule(rule.integer("max", 0, Integer.MAX_VALUE), rule.flag("wrap")));
        }
    }

    /** A shipped model's own name, also if it was asked for by an alias; for a user's, the file's name less its suffix. */
    public String name() {
        return name;
    }

    public String summary() {
        return summary;
    }

    /** Whether its estimates have been measured against a real compiler. */
    public boolean isCalibrated() {
        return calibrated;
    }

    /** Every setting that a result depends on, as TOML with {@code extends} resolved. */
    public String text() {
        return text;
    }

    public OffsetRule offsets(Space space) {
        return offsets.getOrDefault(space, NO_FOLDING);
    }

    public Lowering lowering() {
        return lowering;
    }
}
