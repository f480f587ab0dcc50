package shaderstat.ir;

import org.jspecify.annotations.Nullable;

/** Keeps one instruction for each constant and each size of undefined value, so that identity compares them. */
final class ConstantPool {
    private @Nullable Instr[] table = new Instr[64];
    private int size;

    Instr intern(Shader shader, Op op, int bits, long raw) {
        int slot = find(table, op, bits, raw);
        Instr known = table[slot];
        if (known != null) {
            return known;
        }
        Instr constant =
                shader.newInstr(op, bits, Origin.UNKNOWN, Instr.NO_ARGS).setImm(raw);
        table[slot] = constant;
        if (++size * 2 > table.length) {
            grow();
        }
        return constant;
    }

    private static int find(@Nullable Instr[] table, Op op, int bits, long raw) {
        int mask = table.length - 1;
        int slot = (int) ((((raw ^ (raw >>> 32)) + bits) * 0x9e3779b97f4a7c15L) >>> 40) & mask;
        for (Instr at = table[slot]; at != null; at = table[slot]) {
            if (at.imm() == raw && at.bits() == bits && at.op() == op) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        @Nullable Instr[] larger = new Instr[table.length * 4];
        for (Instr constant : table) {
            if (constant != null) {
                larger[find(larger, constant.op(), constant.bits(), constant.imm())] = constant;
            }
        }
        table = larger;
    }

    /** Gives the constants the first ids, and returns their number. */
    int renumber() {
        int id = 0;
        for (Instr constant : table) {
            if (constant != null) {
                constant.setId(id++);
            }
        }
        return id;
    }
}
