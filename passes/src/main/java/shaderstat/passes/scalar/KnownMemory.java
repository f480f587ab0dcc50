package shaderstat.passes.scalar;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Space;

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
            if (!mayShareMemory(earlier, load)) {
                continue;
            }
            Instr value = valueAt(earlier, load);
            if (value != null && earlier.isPlaced() && earlier.block().region().mark() == open) {
                return value;
            }
            if (earlier.has(Instr.VOLATILE) || (earlier.op().hasEffect() && !areApart(earlier, load))) {
                return null;
            }
        }
        return null;
    }

    private static boolean mayShareMemory(Instr a, Instr b) {
        if (!a.op().accessesMemory() || !b.op().accessesMemory()) {
            return a.detail() == b.detail();
        }
        Space first = a.resource().space();
        Space second = b.resource().space();
        return first == second || (isDeviceMemory(first) && isDeviceMemory(second));
    }

    /** Any two buffers may be bound to the same memory, and a pointer may lead into either. */
    private static boolean isDeviceMemory(Space space) {
        return space == Space.BUFFER || space == Space.GLOBAL;
    }

    /** What the earlier access read or wrote at the load's address, if it did. */
    private static @Nullable Instr valueAt(Instr earlier, Instr load) {
        if (earlier.has(Instr.VOLATILE) || !haveOneBase(earlier, load)) {
            return null;
        }
        long distance = position(load) - position(earlier);
        Instr value =
                switch (earlier.op()) {
                    case LOAD, LOAD_VAR -> distance == 0 ? earlier : null;
                    case STORE -> distance == 0 ? earlier.arg(2) : null;
                    case STORE_VAR ->
                        distance >= 0 && distance < length(earlier) ? earlier.arg(1 + (int) distance) : null;
                    default -> null;
                };
        return value != null && value.bits() == load.bits() ? value : null;
    }

    private static boolean areApart(Instr a, Instr b) {
        return haveOneBase(a, b) && (position(a) + length(a) <= position(b) || position(b) + length(b) <= position(a));
    }

    /** Whether the two addresses differ by their {@link #position}s alone. */
    private static boolean haveOneBase(Instr a, Instr b) {
        boolean sameHandle = !a.op().accessesMemory()
                || (a.arg(0) == b.arg(0) && a.resource().equals(b.resource()));
        return sameHandle
                && (offset(a) == offset(b)
                        || (offset(a).isConstant() && offset(b).isConstant()));
    }

    private static Instr offset(Instr access) {
        return access.arg(access.op().accessesMemory() ? 1 : 0);
    }

    private static long position(Instr access) {
        return access.imm() + (offset(access).isConstant() ? offset(access).imm() : 0);
    }

    /** In slots for a variable, and otherwise in bytes. */
    private static int length(Instr access) {
        return switch (access.op()) {
            case LOAD_VAR -> 1;
            case STORE_VAR -> access.argCount() - 1;
            case LOAD -> access.bits() / 8;
            default -> access.arg(2).bits() / 8;
        };
    }
}
