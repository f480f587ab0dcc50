package shaderstat.ir.text;

import java.util.List;
import java.util.Locale;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Signature;

/** The vocabulary that the printer and the parser share. */
final class Words {
    /** One bit of a set, and its name. */
    record Flag(String name, int bit) {}

    static final int DEFAULT_BITS = 32;

    /** Stands for a phi's operand on an edge that control never takes. */
    static final String DEAD_EDGE = "_";

    static final List<Flag> FLAGS = List.of(
            new Flag("exact", Instr.EXACT),
            new Flag("nuw", Instr.NO_UNSIGNED_WRAP),
            new Flag("nonuniform", Instr.NON_UNIFORM),
            new Flag("volatile", Instr.VOLATILE),
            new Flag("readonly", Instr.READ_ONLY),
            new Flag("specials", Instr.KEEP_SPECIALS),
            new Flag("ftz", Instr.FLUSH_DENORMALS),
            new Flag("denormals", Instr.KEEP_DENORMALS),
            new Flag("rtz", Instr.ROUND_TO_ZERO));

    static final List<Flag> QUALIFIERS = List.of(
            new Flag("flat", Resource.FLAT),
            new Flag("noperspective", Resource.NO_PERSPECTIVE),
            new Flag("centroid", Resource.CENTROID),
            new Flag("sample", Resource.SAMPLE),
            new Flag("patch", Resource.PATCH),
            new Flag("perprimitive", Resource.PER_PRIMITIVE),
            new Flag("arrayed", Resource.ARRAYED),
            new Flag("secondsource", Resource.SECOND_SOURCE));

    private Words() {}

    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The size of a result that has none written after its opcode. */
    static int impliedBits(Op op) {
        Signature signature = op.signature();
        if (!signature.hasResult()) {
            return 0;
        }
        return signature.result().size() > 0 ? signature.result().size() : DEFAULT_BITS;
    }

    static String immediate(Op op) {
        return switch (op) {
            case EXTRACT -> "index";
            case ELEMENT -> "stride";
            case LOAD_VAR, STORE_VAR -> "slot";
            default -> op.accessesMemory() || op == Op.INTERPOLATE ? "base" : "imm";
        };
    }
}
