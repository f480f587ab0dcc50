package shaderstat.passes.memory;

import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Space;

/** Whether two accesses, to memory or to variables, touch the same place. */
public final class Aliasing {
    /** What {@link #distance} gives where it is not known. */
    public static final long UNKNOWN = Long.MIN_VALUE;

    private Aliasing() {}

    public static boolean mayOverlap(Instr a, Instr b) {
        if (!mayShareMemory(a, b)) {
            return false;
        }
        if (!haveOneBase(a, b)) {
            return true;
        }
        // Whether or not either address wraps, this is how far apart they are on a circle of 32 bits.
        int apart = (int) (position(b) - position(a));
        return apart < length(a) && apart > -length(b);
    }

    /** How far {@code b} lies past {@code a}: in slots for a variable, and otherwise in bytes. */
    public static long distance(Instr a, Instr b) {
        boolean wrapAlike =
                offset(a) == offset(b) || (offset(a).isConstant() && offset(b).isConstant());
        return wrapAlike && mayShareMemory(a, b) && haveOneBase(a, b) ? position(b) - position(a) : UNKNOWN;
    }

    /** In the units of {@link #distance}. */
    public static int length(Instr access) {
        return switch (access.op()) {
            case LOAD_VAR -> 1;
            case STORE_VAR -> access.argCount() - 1;
            case LOAD -> Math.max(1, access.bits() / Byte.SIZE);
            default -> Math.max(1, access.arg(2).bits() / Byte.SIZE);
        };
    }

    public static boolean mayShareMemory(Instr a, Instr b) {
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

    /** Whether the two addresses differ by their {@link #position}s alone. */
    private static boolean haveOneBase(Instr a, Instr b) {
        boolean sameHandle = !a.op().accessesMemory()
                || (a.arg(0) == b.arg(0) && a.resource().equals(b.resource()));
        return sameHandle
                && (variablePart(a) == variablePart(b)
                        || (offset(a).isConstant() && offset(b).isConstant()));
    }

    private static Instr offset(Instr access) {
        return access.arg(access.op().accessesMemory() ? 1 : 0);
    }

    /** Whether it is a value plus a constant. Where folding is off, both may be constants, and then it is not. */
    private static boolean isDisplaced(Instr offset) {
        return offset.op() == Op.IADD
                && offset.arg(1).isConstant()
                && !offset.arg(0).isConstant();
    }

    private static Instr variablePart(Instr access) {
        Instr offset = offset(access);
        return isDisplaced(offset) ? offset.arg(0) : offset;
    }

    private static long position(Instr access) {
        Instr offset = offset(access);
        Instr constant = isDisplaced(offset) ? offset.arg(1) : offset;
        return access.imm() + (constant.isConstant() ? constant.imm() : 0);
    }
}
