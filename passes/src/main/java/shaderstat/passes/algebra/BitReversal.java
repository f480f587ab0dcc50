package shaderstat.passes.algebra;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/**
 * Recognises a word's bits being reversed by five swaps of neighbouring groups, as every Hammersley sequence is written.
 * It is no rule because each swap reads its operand twice, which makes a pattern of 31 swaps.
 */
public final class BitReversal {
    /** The sum of the distances 1, 2, 4, 8 and 16. */
    private static final int ALL_SWAPS = 31;

    private BitReversal() {}

    /** The word that an instruction reverses, or null. */
    public static @Nullable Instr source(Instr instr) {
        Instr value = instr;
        for (int done = 0; done != ALL_SWAPS; ) {
            if (value.op() != Op.IOR || value.bits() != Integer.SIZE) {
                return null;
            }
            int left = value.arg(0).op() == Op.ISHL ? 0 : 1;
            Instr up = value.arg(left);
            Instr down = value.arg(1 - left);
            if (up.op() != Op.ISHL
                    || down.op() != Op.USHR
                    || up.arg(1) != down.arg(1)
                    || !up.arg(1).isConstant()) {
                return null;
            }
            long distance = up.arg(1).imm();
            if (Long.bitCount(distance) != 1 || (distance & ALL_SWAPS & ~done) == 0) {
                return null;
            }
            // The lower group of each pair, such as 0x0f0f0f0f.
            long lower = 0xffffffffL / ((1L << distance) + 1);
            boolean needsMask = distance < Short.SIZE;
            value = unmasked(up.arg(0), lower, needsMask);
            if (value == null || value != unmasked(down.arg(0), lower << distance, needsMask)) {
                return null;
            }
            done |= (int) distance;
        }
        return value;
    }

    private static @Nullable Instr unmasked(Instr value, long mask, boolean needsMask) {
        return value.op() == Op.IAND && value.arg(1).isConstant(mask) ? value.arg(0) : needsMask ? null : value;
    }
}
