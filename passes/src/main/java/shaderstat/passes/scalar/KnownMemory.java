package shaderstat.passes.scalar;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.passes.memory.Aliasing;

/** The latest accesses to writable memory on a walk, from which a load may take its value instead. */
final class KnownMemory {
    /** How far back a load looks. Arbitrary: it keeps the walk linear, and covers a few matrices. */
    private static final int WINDOW = 96;

    private final int open;
    private final List<Instr> accesses = new ArrayList<>();

    /** The regions that the walk is in have the mark {@code open}. */
    KnownMemory(int open) {
        this.open = open;
    }

    /** For the start of a loop, whose later stores have not been seen yet. */
    void forget() {
        accesses.clear();
    }

    /** Notes an instruction that reads or changes state. Returns the value that it is known to load, if any. */
    @Nullable
    Instr visit(Instr instr) {
        Op op = instr.op();
        boolean load = op == Op.LOAD || op == Op.LOAD_VAR;
        if (load && !instr.has(Instr.VOLATILE)) {
            Instr known = find(instr);
            if (known != null) {
                return known;
            }
            accesses.add(instr);
        } else if (op == Op.STORE_VAR || op.accessesMemory()) {
            accesses.add(instr);
        } else if (op.writesMemory()) {
            forget();
        }
        return null;
    }

    private @Nullable Instr find(Instr load) {
        for (int i = accesses.size() - 1; i >= Math.max(0, accesses.size() - WINDOW); i--) {
            Instr earlier = accesses.get(i);
            if (!Aliasing.mayShareMemory(earlier, load)) {
                continue;
            }
            Instr value = valueAt(earlier, load);
            if (value != null && earlier.isPlaced() && earlier.block().region().mark() == open) {
                return value;
            }
            if (earlier.has(Instr.VOLATILE) || (earlier.op().hasEffect() && Aliasing.mayOverlap(earlier, load))) {
                return null;
            }
        }
        return null;
    }

    /** What the earlier access read or wrote at the load's address, if it did. */
    private static @Nullable Instr valueAt(Instr earlier, Instr load) {
        long distance = earlier.has(Instr.VOLATILE) ? Aliasing.UNKNOWN : Aliasing.distance(earlier, load);
        Instr value =
                switch (earlier.op()) {
                    case LOAD, LOAD_VAR -> distance == 0 ? earlier : null;
                    case STORE -> distance == 0 ? earlier.arg(2) : null;
                    case STORE_VAR ->
                        distance >= 0 && distance < Aliasing.length(earlier) ? earlier.arg(1 + (int) distance) : null;
                    default -> null;
                };
        return value != null && value.bits() == load.bits() ? value : null;
    }
}
