package shaderstat.passes.measure.machine;

import shaderstat.ir.Bits;
import shaderstat.ir.Instr;

/** Tells the constants that an instruction encodes for free from those that take a word of their own. */
public final class Literals {
    private static final int MIN_INLINE = -16;
    private static final int MAX_INLINE = 64;

    /** The reciprocal of two pi, as a float. */
    private static final long TURNS_PER_RADIAN = 0x3e22f983;

    private Literals() {}

    public static boolean isLiteral(MachineValue value) {
        Instr constant = value.source();
        if (value.bank() != Bank.CONSTANT || constant == null || constant.bits() < Short.SIZE) {
            return false;
        }
        long integer = Bits.signExtend(constant.imm(), constant.bits());
        if ((integer >= MIN_INLINE && integer <= MAX_INLINE) || integer == TURNS_PER_RADIAN) {
            return false;
        }
        double size = Math.abs(Bits.toFloat(constant.imm(), constant.bits()));
        return size != 0.5 && size != 1 && size != 2 && size != 4;
    }

    public static boolean isZero(MachineValue value) {
        Instr constant = value.source();
        return value.bank() == Bank.CONSTANT && constant != null && constant.isConstant(0);
    }
}
