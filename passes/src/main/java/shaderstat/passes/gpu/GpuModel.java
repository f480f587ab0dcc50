package shaderstat.passes.gpu;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.stats.toml.TomlTable;

/** A chip's limits, features and costs. It is immutable; {@link GpuModels} loads it. */
public final class GpuModel {
    private static final List<String> TABLES = List.of(
            "limits",
            "features",
            "offsets",
            "lowering",
            "vector",
            "vector-64",
            "scalar",
            "scalar-64",
            "fusions",
            "sequences");
    private static final OffsetRule NO_FOLDING = new OffsetRule(0, false);

    private final String name;
    private final String summary;
    private final boolean calibrated;
    private final Map<HardwareLimit, Integer> limits = new EnumMap<>(HardwareLimit.class);
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);
    private final Map<Space, OffsetRule> offsets = new EnumMap<>(Space.class);
    private final Lowering lowering;
    private final InstructionSet instructions;
    private final String text;

    /** Takes the files of an {@code extends} chain, the most derived first. */
    GpuModel(String name, List<TomlTable> files) {
        List<String> keys = new ArrayList<>(List.of("extends", "summary", "calibrated"));
        keys.addAll(TABLES);
        for (TomlTable file : files) {
            file.allowOnly(keys);
        }
        this.name = name;
        // A change to a calibrated model is not calibrated, so these two are not inherited.
        summary = files.get(0).string("summary", "");
        calibrated = files.get(0).bool("calibrated", false);
        Map<String, Op> ops = new LinkedHashMap<>();
        for (Op op : Op.values()) {
            ops.put(op.label(), op);
        }
        readLimits(new Settings(files, "limits"));
        readFeatures(new Settings(files, "features"));
        readOffsets(new Settings(files, "offsets"));
        lowering = new Lowering(new Settings(files, "lowering"), ops);
        instructions = new InstructionSet(files, ops);
        StringBuilder out = new StringBuilder();
        for (String table : TABLES) {
            new Settings(files, table).print(out);
        }
        text = out.toString();
    }

    private void readLimits(Settings table) {
        Map<String, HardwareLimit> names = ModelKeys.index(HardwareLimit.values());
        table.allowOnly(names.keySet());
        for (Map.Entry<String, HardwareLimit> entry : names.entrySet()) {
            HardwareLimit limit = entry.getValue();
            String key = entry.getKey();
            TomlTable owner = table.owner(key);
            if (!owner.has(key) && !limit.optional) {
                throw owner.error(
                        key, "is missing; give every limit, or start with a line such as extends = \"navi21\"");
            }
            limits.put(limit, owner.has(key) ? owner.integer(key, limit.min, limit.max) : limit.min);
        }
        requireAtMost(table, HardwareLimit.SMALL_WAVE_SIZE, HardwareLimit.WAVE_SIZE);
        requireAtMost(table, HardwareLimit.VGPR_GRANULE, HardwareLimit.MAX_VGPRS);
        requireAtMost(table, HardwareLimit.MAX_VGPRS, HardwareLimit.VGPR_FILE);
        requireAtMost(table, HardwareLimit.MAX_SGPRS, HardwareLimit.SGPR_FILE);
    }

    private void requireAtMost(Settings table, HardwareLimit small, HardwareLimit large) {
        if (limit(small) > limit(large)) {
            String key = table.newer(ModelKeys.of(small), ModelKeys.of(large));
            throw table.owner(key)
                    .error(
                            key,
                            ModelKeys.of(small) + ", " + limit(small) + ", is more than " + ModelKeys.of(large) + ", "
                                    + limit(large));
        }
    }

    private void readFeatures(Settings table) {
        Map<String, Feature> names = ModelKeys.index(Feature.values());
        for (String key : table.allowOnly(names.keySet()).keys()) {
            if (table.flag(key)) {
                features.add(names.get(key));
            }
        }
    }

    private void readOffsets(Settings table) {
        Map<String, Space> spaces = ModelKeys.index(Space.values());
        for (String key : table.allowOnly(spaces.keySet()).keys()) {
            TomlTable rule = table.owner(key).table(key).allowOnly("max", "wrap");
            offsets.put(
                    spaces.get(key),
                    new OffsetRule(rule.integer("max", 0, Integer.MAX_VALUE), rule.bool("wrap", false)));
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

    public int limit(HardwareLimit limit) {
        return Objects.requireNonNull(limits.get(limit));
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    public OffsetRule offsets(Space space) {
        return offsets.getOrDefault(space, NO_FOLDING);
    }

    public Lowering lowering() {
        return lowering;
    }

    public InstructionSet instructions() {
        return instructions;
    }
}
