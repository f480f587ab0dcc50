package shaderstat.passes.loop;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Bits;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Space;

/**
 * A phi at the top of a loop that starts from a constant or uniform value, and that every trip combines with another.
 *
 * @param next the value for the following trip, {@code op(phi, step)}
 * @param flags those of the operation
 */
public record InductionVariable(Instr phi, Instr next, Op op, Instr step, int flags) {
    /** How many operations deep a uniform expression is followed. It is arbitrary, and keeps the search constant. */
    private static final int UNIFORM_DEPTH = 4;

    static List<InductionVariable> findAll(Loop loop) {
        List<InductionVariable> found = new ArrayList<>(2);
        for (Instr phi = loop.header().first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            InductionVariable variable = match(phi);
            if (variable != null) {
                found.add(variable);
            }
        }
        return found;
    }

    private static @Nullable InductionVariable match(Instr phi) {
        Instr next = source(phi.arg(1));
        boolean inBothArms = next.op() == Op.PHI && next.block().prev() instanceof If;
        Instr update = inBothArms ? next.arg(0) : next;
        Instr step = stepOf(update, phi);
        if (step == null || !isUniform(step, UNIFORM_DEPTH) || !isUniform(phi.arg(0), UNIFORM_DEPTH)) {
            return null;
        }
        if (inBothArms
                && (next.arg(1).op() != update.op()
                        || ((next.arg(1).flags() ^ update.flags()) & Instr.FLOAT_MODE) != 0
                        || stepOf(next.arg(1), phi) != step)) {
            return null;
        }
        return new InductionVariable(phi, next, update.op(), step, update.flags());
    }

    private static @Nullable Instr stepOf(Instr update, Instr phi) {
        return switch (update.op()) {
            case IADD, ISUB, FADD, IMUL, FMUL, ISHL, ISHR, USHR -> {
                if (source(update.arg(0)) == phi) {
                    yield source(update.arg(1));
                }
                yield update.op().isCommutative() && source(update.arg(1)) == phi ? source(update.arg(0)) : null;
            }
            default -> null;
        };
    }

    private static boolean isUniform(Instr value, int depth) {
        if (value.op() == Op.LOAD) {
            Space space = value.resource().space();
            return space == Space.UNIFORM || space == Space.PUSH_CONSTANT;
        }
        if (!value.op().isAlu() || depth == 0) {
            return value.isConstant();
        }
        for (int i = 0; i < value.argCount(); i++) {
            if (!isUniform(value.arg(i), depth - 1)) {
                return false;
            }
        }
        return true;
    }

    /** Looks through the single-source phis that follow an {@code if} of which one side jumps. */
    static Instr source(Instr value) {
        Instr source = value;
        while (source.op() == Op.PHI && source.block().prev() instanceof If branch) {
            boolean fromThen = branch.thenRegion().fallsThrough();
            if (fromThen == branch.elseRegion().fallsThrough()) {
                break;
            }
            source = source.arg(fromThen ? 0 : 1);
        }
        return source;
    }

    /** The variable of which {@code value} is the present or the next value. */
    static @Nullable InductionVariable holding(List<InductionVariable> variables, Instr value) {
        Instr source = source(value);
        for (int i = 0; i < variables.size(); i++) {
            InductionVariable variable = variables.get(i);
            if (variable.phi == source || variable.next == source) {
                return variable;
            }
        }
        return null;
    }

    Instr start() {
        return phi.arg(0);
    }

    /** Whether its value on each trip is known beforehand. */
    boolean isConstant() {
        return start().isConstant() && step.isConstant();
    }

    /** The raw bits that follow these, given a constant step. */
    long advance(long value) {
        return op.evaluate(flags, phi.bits(), phi.bits(), value, step.imm(), 0);
    }

    /** Whether it counts up in small steps, and is at {@code bound} or past it once the loop has made these trips. */
    boolean hasRisenTo(long bound, long trips) {
        if (op != Op.IADD || !isConstant() || step.imm() == 0 || step.imm() > bound) {
            return false;
        }
        return Bits.signExtend(start().imm() + trips * step.imm(), phi.bits()) >= bound;
    }

    /** For example {@code int32 from 0, + 1 a trip}. */
    public String describe() {
        String operator =
                switch (op) {
                    case IADD, FADD -> "+";
                    case ISUB -> "-";
                    case IMUL, FMUL -> "*";
                    case ISHL -> "<<";
                    default -> ">>";
                };
        return (isFloat() ? "float" : "int") + phi.bits() + " from " + describe(start()) + ", " + operator + " "
                + describe(step) + " a trip";
    }

    private boolean isFloat() {
        return op == Op.FADD || op == Op.FMUL;
    }

    private String describe(Instr value) {
        if (!value.isConstant()) {
            return "a uniform";
        }
        if (!isFloat()) {
            return Long.toString(Bits.signExtend(value.imm(), value.bits()));
        }
        double number = Bits.toFloat(value.imm(), value.bits());
        return value.bits() == 64 ? Double.toString(number) : Float.toString((float) number);
    }
}
