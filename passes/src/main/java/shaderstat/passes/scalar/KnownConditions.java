package shaderstat.passes.scalar;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;

/** What the {@code if}s that a walk is in say of their conditions, and of the numbers that those compare. */
final class KnownConditions {
    private static final Map<Op, Op> OPPOSITES =
            Map.of(Op.IEQ, Op.INE, Op.INE, Op.IEQ, Op.ILT, Op.IGE, Op.IGE, Op.ILT, Op.ULT, Op.UGE, Op.UGE, Op.ULT);

    /** How many of the {@code if}s around a comparison it is held against. It keeps deep nests linear. */
    private static final int NEAREST = 8;

    private final Shader shader;
    private final int markedTrue;
    private final int markedFalse;
    private final int markedEqual;

    /** Outermost first. */
    private final List<Instr> conditions = new ArrayList<>();

    KnownConditions(Shader shader) {
        this.shader = shader;
        markedTrue = shader.newMark();
        markedFalse = shader.newMark();
        markedEqual = shader.newMark();
    }

    /** Whether entering an {@code if} on it would tell anything new. */
    boolean isOpen(Instr condition) {
        return !condition.isFloating() && valueOf(condition) == condition;
    }

    void enter(Instr condition, boolean holds) {
        condition.setMark(holds ? markedTrue : markedFalse);
        conditions.add(condition);
        if (pins(condition)) {
            condition.arg(0).setMark(markedEqual);
        }
    }

    void leave() {
        Instr condition = conditions.remove(conditions.size() - 1);
        if (pins(condition)) {
            condition.arg(0).setMark(0);
        }
        condition.setMark(0);
    }

    /** Whether it says that a number is equal to a constant. */
    private boolean pins(Instr condition) {
        return condition.op() == (condition.mark() == markedTrue ? Op.IEQ : Op.INE)
                && condition.arg(1).isConstant()
                && condition.arg(0).bits() > 1
                && !condition.arg(0).isFloating();
    }

    boolean isEmpty() {
        return conditions.isEmpty();
    }

    /** A constant if it is known, and else the value itself. */
    Instr valueOf(Instr value) {
        int mark = value.mark();
        for (int i = conditions.size() - 1; mark == markedEqual && i >= Math.max(0, conditions.size() - NEAREST); i--) {
            Instr test = conditions.get(i);
            if (pins(test) && test.arg(0) == value) {
                return test.arg(1);
            }
        }
        return mark == markedTrue || mark == markedFalse ? shader.bool(mark == markedTrue) : value;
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
