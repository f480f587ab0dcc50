package shaderstat.passes.scalar;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;

/** What the {@code if}s that a walk is in say of their conditions. */
final class KnownConditions {
    private static final Map<Op, Op> OPPOSITES =
            Map.of(Op.IEQ, Op.INE, Op.INE, Op.IEQ, Op.ILT, Op.IGE, Op.IGE, Op.ILT, Op.ULT, Op.UGE, Op.UGE, Op.ULT);

    /** How many of the {@code if}s around a comparison it is held against. It keeps deep nests linear. */
    private static final int NEAREST = 8;

    private final Shader shader;
    private final int markedTrue;
    private final int markedFalse;

    /** Outermost first. */
    private final List<Instr> conditions = new ArrayList<>();

    KnownConditions(Shader shader) {
        this.shader = shader;
        markedTrue = shader.newMark();
        markedFalse = shader.newMark();
    }

    /** Whether entering an {@code if} on it would tell anything new. */
    boolean isOpen(Instr condition) {
        return !condition.isFloating() && valueOf(condition) == condition;
    }

    void enter(Instr condition, boolean holds) {
        condition.setMark(holds ? markedTrue : markedFalse);
        conditions.add(condition);
    }

    void leave() {
        conditions.remove(conditions.size() - 1).setMark(0);
    }

    /** A constant if it is known, and else the condition itself. */
    Instr valueOf(Instr condition) {
        int mark = condition.mark();
        return mark == markedTrue || mark == markedFalse ? shader.bool(mark == markedTrue) : condition;
    }

    /** The value of a comparison inside an {@code if} on its opposite, or null. */
    @Nullable
    Instr fromOpposite(Instr comparison) {
        Op opposite = conditions.isEmpty() ? null : OPPOSITES.get(comparison.op());
        for (int i = conditions.size() - 1; opposite != null && i >= Math.max(0, conditions.size() - NEAREST); i--) {
            Instr test = conditions.get(i);
            if (test.op() == opposite && test.arg(0) == comparison.arg(0) && test.arg(1) == comparison.arg(1)) {
                return shader.bool(test.mark() == markedFalse);
            }
        }
        return null;
    }
}
