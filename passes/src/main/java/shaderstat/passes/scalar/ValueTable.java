package shaderstat.passes.scalar;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Detail;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/**
 * The instructions seen so far on a walk, by what they compute. Nothing is ever taken out: one whose scope has closed is
 * overwritten by the next that equals it.
 */
final class ValueTable {
    /** Flags that only forbid rewrites. A value that stands in for another takes on those of both. */
    private static final int DEMANDS = Instr.EXACT | Instr.KEEP_SPECIALS;

    private final int open;
    private @Nullable Instr[] instrs;
    private int[] hashes;
    private int size;

    /** The regions that the walk is in have the mark {@code open}. */
    ValueTable(int expected, int open) {
        this.open = open;
        instrs = new Instr[Integer.highestOneBit(Math.max(expected, 8)) * 2];
        hashes = new int[instrs.length];
    }

    /** An earlier instruction that computes the same and can be used here, or else this one, which is remembered. */
    Instr intern(Instr instr) {
        int hash = hash(instr);
        int mask = instrs.length - 1;
        int slot = hash & mask;
        for (Instr known = instrs[slot]; known != null; known = instrs[slot]) {
            if (hashes[slot] == hash && equal(known, instr)) {
                if (canStandIn(known, instr)) {
                    return known.setFlags(known.flags() | instr.flags());
                }
                instrs[slot] = instr;
                return instr;
            }
            slot = (slot + 1) & mask;
        }
        instrs[slot] = instr;
        hashes[slot] = hash;
        if (++size * 4 > instrs.length * 3) {
            grow();
        }
        return instr;
    }

    private boolean canStandIn(Instr known, Instr instr) {
        if (!known.isPlaced()) {
            return false;
        }
        if (instr.op() == Op.PHI) {
            return known.block() == instr.block();
        }
        // This holds for derivatives too: one in a nested region is the same, or undefined for lack of a lane.
        return known.block().region().mark() == open;
    }

    private static int hash(Instr instr) {
        int count = instr.argCount();
        int hash = count == 0 ? 0 : instr.arg(0).id();
        if (count > 1) {
            int second = instr.arg(1).id();
            hash = instr.op().isCommutative()
                    ? Math.min(hash, second) * 8191 + Math.max(hash, second)
                    : hash * 8191 + second;
        }
        for (int i = 2; i < count; i++) {
            hash = hash * 8191 + instr.arg(i).id();
        }
        Detail detail = instr.detail();
        hash = (hash * 31 + (int) instr.imm()) * 251
                + instr.op().index()
                + (detail == null ? 0 : detail.hashCode() << 8);
        hash *= 0x9e3779b1;
        return hash ^ (hash >>> 15);
    }

    private static boolean equal(Instr a, Instr b) {
        int count = a.argCount();
        if (a.op() != b.op()
                || a.bits() != b.bits()
                || count != b.argCount()
                || a.imm() != b.imm()
                || a.extent() != b.extent()
                || ((a.flags() ^ b.flags()) & ~DEMANDS) != 0
                || !Objects.equals(a.detail(), b.detail())) {
            return false;
        }
        boolean swapped = a.op().isCommutative() && a.arg(0) == b.arg(1) && a.arg(1) == b.arg(0);
        for (int i = swapped ? 2 : 0; i < count; i++) {
            if (a.arg(i) != b.arg(i)) {
                return false;
            }
        }
        return true;
    }

    private void grow() {
        @Nullable Instr[] oldInstrs = instrs;
        int[] oldHashes = hashes;
        instrs = new Instr[oldInstrs.length * 2];
        hashes = new int[instrs.length];
        for (int i = 0; i < oldInstrs.length; i++) {
            if (oldInstrs[i] != null) {
                int slot = oldHashes[i] & (instrs.length - 1);
                while (instrs[slot] != null) {
                    slot = (slot + 1) & (instrs.length - 1);
                }
                instrs[slot] = oldInstrs[i];
                hashes[slot] = oldHashes[i];
            }
        }
    }
}
