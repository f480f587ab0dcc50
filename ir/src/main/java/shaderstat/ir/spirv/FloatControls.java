package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Signature;

/** What the entry point's execution modes and an operation's decorations ask of float arithmetic, as its flags. */
final class FloatControls {
    private static final int FREE_ROUNDING = SpvFPFastMathModeAllowRecipMask
            | SpvFPFastMathModeAllowContractMask
            | SpvFPFastMathModeAllowReassocMask
            | SpvFPFastMathModeAllowTransformMask;
    private static final int NO_SPECIALS =
            SpvFPFastMathModeNotNaNMask | SpvFPFastMathModeNotInfMask | SpvFPFastMathModeNSZMask;
    private static final int STRICT = Instr.EXACT | Instr.KEEP_SPECIALS;

    /** What the decorations of one operation set, and which of the defaults they take the place of. */
    record Decorated(int flags, int overridden) {
        static final Decorated NONE = new Decorated(0, 0);
    }

    /** By the size of a float in bits. */
    private final int[] defaults = new int[Long.SIZE + 1];

    private boolean hasFastMathDefault;

    /** Notes an execution mode of the entry point, if it is about floats. */
    void readMode(Instruction mode, Translation reading) {
        switch (mode.operand(1)) {
            case SpvExecutionModeSignedZeroInfNanPreserve -> add(mode.operand(2), Instr.KEEP_SPECIALS);
            case SpvExecutionModeDenormFlushToZero -> add(mode.operand(2), Instr.FLUSH_DENORMALS);
            case SpvExecutionModeDenormPreserve -> add(mode.operand(2), Instr.KEEP_DENORMALS);
            case SpvExecutionModeRoundingModeRTZ -> add(mode.operand(2), Instr.ROUND_TO_ZERO);
            case SpvExecutionModeContractionOff -> addToAll(Instr.EXACT);
            case SpvExecutionModeFPFastMathDefault -> {
                // Once any type has a default, a type that has none is allowed nothing.
                addToAll(hasFastMathDefault ? 0 : STRICT);
                hasFastMathDefault = true;
                Type type = reading.types.get(mode.operand(2));
                if (type.kind == Type.Kind.FLOAT) {
                    defaults[type.bits] &= ~STRICT | ofFastMath((int) reading.values.constant(mode.operand(3)));
                }
            }
            default -> {}
        }
    }

    private void add(int bits, int flag) {
        if (bits > 0 && bits < defaults.length) {
            defaults[bits] |= flag;
        }
    }

    private void addToAll(int flags) {
        for (int bits = Short.SIZE; bits <= Long.SIZE; bits *= 2) {
            add(bits, flags);
        }
    }

    private static int ofFastMath(int mask) {
        int allowed = (mask & SpvFPFastMathModeFastMask) != 0 ? -1 : mask;
        return ((allowed & FREE_ROUNDING) == FREE_ROUNDING ? 0 : Instr.EXACT)
                | ((allowed & NO_SPECIALS) == NO_SPECIALS ? 0 : Instr.KEEP_SPECIALS);
    }

    static Decorated of(Decorations decorations, int id) {
        if (!decorations.hasAny(id)) {
            return Decorated.NONE;
        }
        int fastMath = decorations.value(id, SpvDecorationFPFastMathMode);
        int rounding = decorations.value(id, SpvDecorationFPRoundingMode);
        return new Decorated(
                (fastMath == Decorations.ABSENT ? 0 : ofFastMath(fastMath))
                        | (decorations.has(id, SpvDecorationNoContraction) ? Instr.EXACT : 0)
                        | (rounding == SpvFPRoundingModeRTZ ? Instr.ROUND_TO_ZERO : 0),
                (fastMath == Decorations.ABSENT ? 0 : STRICT)
                        | (rounding == Decorations.ABSENT ? 0 : Instr.ROUND_TO_ZERO));
    }

    /** The float flags of an ALU instruction, given the sizes of its result and of its first operand. */
    int flags(Op op, int bits, int sourceBits, Decorated decorated) {
        Signature signature = op.signature();
        int from = signature.operand(0).kind() == Signature.Kind.FLOAT ? defaults[sourceBits] : 0;
        int to = signature.result().kind() == Signature.Kind.FLOAT ? defaults[bits] : from;
        // A conversion rounds as its result does, and only its narrower side can hold a denormal that matters.
        int narrower = op == Op.F2F && sourceBits < bits ? from : to;
        int inherited = ((from | to) & STRICT)
                | (to & Instr.ROUND_TO_ZERO)
                | (narrower & (Instr.FLUSH_DENORMALS | Instr.KEEP_DENORMALS));
        return op.isFloatArithmetic() ? decorated.flags() | (inherited & ~decorated.overridden()) : 0;
    }
}
