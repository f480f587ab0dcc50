package shaderstat.passes.gpu;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Op;
import shaderstat.stats.toml.TomlTable;

/** The tables from which machine instructions are selected. */
@SuppressWarnings("EnumOrdinal") // They are read for every instruction, and an EnumMap's checks would show.
public final class InstructionSet {
    private static final int OPS = Op.values().length;

    private final Cost[] vector = new Cost[OPS];
    private final Cost[] vector64;
    private final Cost[] scalar = new Cost[OPS];
    private final Cost[] scalar64 = new Cost[OPS];
    private final boolean[] fusions = new boolean[OPS * OPS];
    private final Cost[] sequences = new Cost[Sequence.values().length];

    InstructionSet(List<TomlTable> files, Map<String, Op> ops) {
        Arrays.fill(vector, Cost.ONE_VALU);
        read(new Settings(files, "vector"), ops, false, vector);
        vector64 = vector.clone();
        read(new Settings(files, "vector-64"), ops, false, vector64);
        read(new Settings(files, "scalar"), ops, true, scalar);
        read(new Settings(files, "scalar-64"), ops, true, scalar64);
        Arrays.fill(sequences, Cost.NOTHING);
        read(new Settings(files, "sequences"), ModelKeys.index(Sequence.values()), false, sequences);
        Settings pairs = new Settings(files, "fusions").allowOnly(ops.keySet());
        for (Map.Entry<String, Op> outer : ops.entrySet()) {
            for (Op inner : pairs.choices(outer.getKey(), ops)) {
                fusions[outer.getValue().ordinal() * OPS + inner.ordinal()] = true;
            }
        }
    }

    private static void read(Settings table, Map<String, ? extends Enum<?>> names, boolean scalar, Cost[] costs) {
        for (String key : table.allowOnly(names.keySet()).keys()) {
            costs[Objects.requireNonNull(names.get(key)).ordinal()] = Cost.read(table.owner(key), key, scalar);
        }
    }

    /** An operation that is not listed takes one instruction, or at 64 bits what it takes at 32. */
    public Cost vector(Op op, boolean wide) {
        return (wide ? vector64 : vector)[op.ordinal()];
    }

    /** Null if the scalar unit cannot do it. */
    public @Nullable Cost scalar(Op op, boolean wide) {
        return (wide ? scalar64 : scalar)[op.ordinal()];
    }

    /** Whether one vector instruction does {@code outer} on the result of {@code inner}. */
    public boolean fuses(Op outer, Op inner) {
        return fusions[outer.ordinal() * OPS + inner.ordinal()];
    }

    /** One that is not listed costs nothing. */
    public Cost sequence(Sequence sequence) {
        return sequences[sequence.ordinal()];
    }
}
