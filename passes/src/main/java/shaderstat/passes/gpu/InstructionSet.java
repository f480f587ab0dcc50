package shaderstat.passes.gpu;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Op;
import shaderstat.ir.toml.TomlTable;

/** The tables from which machine instructions are selected. */
public final class InstructionSet {
    private final Map<Op, Cost> vector;
    private final Map<Op, Cost> vector64;
    private final Map<Op, Cost> scalar;
    private final Map<Op, Cost> scalar64;
    private final Map<Op, Set<Op>> fusions = new EnumMap<>(Op.class);
    private final Map<Sequence, Cost> sequences = new EnumMap<>(Sequence.class);

    InstructionSet(List<TomlTable> files, Map<String, Op> ops) {
        vector = costs(new Settings(files, "vector"), ops, false);
        vector64 = costs(new Settings(files, "vector-64"), ops, false);
        scalar = costs(new Settings(files, "scalar"), ops, true);
        scalar64 = costs(new Settings(files, "scalar-64"), ops, true);
        Settings pairs = new Settings(files, "fusions").allowOnly(ops.keySet());
        for (String key : pairs.keys()) {
            Set<Op> inner = EnumSet.noneOf(Op.class);
            inner.addAll(pairs.choices(key, ops));
            fusions.put(ops.get(key), inner);
        }
        Map<String, Sequence> names = Keys.index(Sequence.values());
        Settings runs = new Settings(files, "sequences").allowOnly(names.keySet());
        for (Map.Entry<String, Sequence> entry : names.entrySet()) {
            sequences.put(entry.getValue(), Cost.read(runs.owner(entry.getKey()), entry.getKey(), false));
        }
    }

    private static Map<Op, Cost> costs(Settings table, Map<String, Op> ops, boolean scalar) {
        Map<Op, Cost> costs = new EnumMap<>(Op.class);
        for (String key : table.allowOnly(ops.keySet()).keys()) {
            costs.put(ops.get(key), Cost.read(table.owner(key), key, scalar));
        }
        return costs;
    }

    /** An operation that is not listed takes one instruction, or at 64 bits what it takes at 32. */
    public Cost vector(Op op, boolean wide) {
        Cost cost = wide ? vector64.get(op) : null;
        if (cost == null) {
            cost = vector.get(op);
        }
        return cost == null ? Cost.ONE_VALU : cost;
    }

    /** Null if the scalar unit cannot do it. */
    public @Nullable Cost scalar(Op op, boolean wide) {
        return (wide ? scalar64 : scalar).get(op);
    }

    /** Whether one vector instruction does {@code outer} on the result of {@code inner}. */
    public boolean fuses(Op outer, Op inner) {
        Set<Op> inners = fusions.get(outer);
        return inners != null && inners.contains(inner);
    }

    public Cost sequence(Sequence sequence) {
        return Objects.requireNonNull(sequences.get(sequence));
    }
}
