package shaderstat.ir.spirv;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Variable;

/**
 * Reads and writes variables. Front ends store every temporary and load it straight back, so a load whose value is
 * plain to see is never made: most of what would be the first pass's work then does not arise.
 */
final class Locals {
    /** A variable, and whether a store with a dynamic index has made its known values unreliable. */
    static final class Local {
        final Variable variable;
        boolean indexed;

        private Local(Variable variable) {
            this.variable = variable;
        }
    }

    private final Emitter emitter;

    // By slot: its last known value, and the scope and the loop in which that was learnt. A value from outside the
    // innermost loop does not count, as the rest of the loop may still store another.
    private @Nullable Instr[] known = new Instr[256];
    private @Nullable Region[] knownIn = new Region[256];
    private int[] knownInLoop = new int[256];
    private int loop;
    private int loopCount;

    Locals(Emitter emitter) {
        this.emitter = emitter;
    }

    Pointer declare(Type type) {
        Pointer pointer = new Pointer(type, MemoryLayout.SLOTS);
        pointer.local = new Local(emitter.shader.newVariable(type.slotBits()));
        int slots = emitter.shader.slotCount();
        if (slots > known.length) {
            known = Arrays.copyOf(known, slots * 2);
            knownIn = Arrays.copyOf(knownIn, slots * 2);
            knownInLoop = Arrays.copyOf(knownInLoop, slots * 2);
        }
        return pointer;
    }

    /** A variable that only takes a value from where it is made to where paths meet; see {@link Variable#isTemporary}. */
    Pointer declareTemporary(Type type) {
        Pointer pointer = declare(type);
        Objects.requireNonNull(pointer.local).variable.markTemporary();
        return pointer;
    }

    /** Returns what {@link #leaveLoop} takes. */
    int enterLoop() {
        int outer = loop;
        loop = ++loopCount;
        return outer;
    }

    void leaveLoop(int outer) {
        loop = outer;
    }

    Instr[] load(Pointer pointer, Local local) {
        byte[] bits = pointer.type.slotBits();
        Instr[] row = new Instr[bits.length];
        Instr index = pointer.dynamic == null ? emitter.zero : emitter.reach(pointer.dynamic);
        boolean inRange = inRange(pointer, local);
        boolean plain = pointer.dynamic == null && !local.indexed;
        for (int i = 0; i < row.length; i++) {
            int slot = local.variable.firstSlot() + (int) pointer.constant + i;
            Instr value = !inRange ? emitter.shader.undef(bits[i]) : plain ? knownValue(slot) : null;
            if (value == null) {
                value = access(Op.LOAD_VAR, bits[i], pointer, local, index).setImm(pointer.constant + i);
                if (plain) {
                    learn(slot, value);
                }
            }
            row[i] = value;
        }
        return row;
    }

    void store(Pointer pointer, Local local, Instr[] row) {
        if (!inRange(pointer, local) || row.length == 0) {
            return;
        }
        Instr[] args = new Instr[row.length + 1];
        args[0] = pointer.dynamic == null ? emitter.zero : emitter.reach(pointer.dynamic);
        System.arraycopy(row, 0, args, 1, row.length);
        access(Op.STORE_VAR, 0, pointer, local, args).setImm(pointer.constant);
        local.indexed |= pointer.dynamic != null;
        for (int i = 0; i < row.length; i++) {
            learn(local.variable.firstSlot() + (int) pointer.constant + i, row[i]);
        }
    }

    /** A constant index past the end is valid SPIR-V, and reaches nothing. */
    private static boolean inRange(Pointer pointer, Local local) {
        Variable variable = local.variable;
        if (pointer.constant < 0 || pointer.constant + pointer.type.slots > variable.slots()) {
            return false;
        }
        byte[] bits = pointer.type.slotBits();
        for (int i = 0; i < bits.length; i++) {
            if (bits[i] != variable.bits((int) pointer.constant + i)) {
                return false;
            }
        }
        return true;
    }

    private Instr access(Op op, int bits, Pointer pointer, Local local, Instr... args) {
        int extent = (int) Math.min(pointer.extent, local.variable.slots());
        return emitter.builder.emit(op, bits, args).setDetail(local.variable).setExtent(extent);
    }

    private @Nullable Instr knownValue(int slot) {
        Region scope = knownIn[slot];
        return scope != null && emitter.isOpen(scope) && knownInLoop[slot] == loop ? known[slot] : null;
    }

    private void learn(int slot, Instr value) {
        known[slot] = value;
        knownIn[slot] = emitter.region();
        knownInLoop[slot] = loop;
    }
}
