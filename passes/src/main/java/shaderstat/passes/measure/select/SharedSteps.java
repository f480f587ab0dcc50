package shaderstat.passes.measure.select;

import java.util.HashMap;
import java.util.Map;
import shaderstat.ir.Op;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineValue;

/** Selects for operations that start with a step which others on the same operand share. */
final class SharedSteps {
    private final Listing listing;
    private final Placement placement;
    private final InstructionSet instructions;
    private final MachineBuilder builder;
    private final EntryValues values;
    private final Expander expander;

    /** By operand: the results of the shared steps. */
    private final Map<Integer, MachineValue> angles = new HashMap<>();

    private final Map<Integer, MachineValue> differences = new HashMap<>();
    private final Map<Integer, MachineValue> reciprocals = new HashMap<>();
    private int lastDivision;

    SharedSteps(AnalysedShader shader, MachineBuilder builder, EntryValues values, Expander expander) {
        listing = shader.listing();
        placement = shader.placement();
        instructions = shader.target().gpu().instructions();
        this.builder = builder;
        this.values = values;
        this.expander = expander;
    }

    /** Returns false, and selects nothing, for an operation that is not of this kind. */
    boolean select(int entry, Op op) {
        switch (op) {
            case FSIN, FCOS ->
                finish(
                        entry,
                        InstrClass.TRANSCENDENTAL,
                        share(angles, listing.operand(entry, 0), Sequence.ANGLE_IN_TURNS));
            case DDX, DDY ->
                finish(
                        entry,
                        InstrClass.VALU,
                        share(differences, listing.operand(entry, 0), Sequence.QUAD_DIFFERENCES));
            case UDIV, UMOD, IDIV, IREM, IMOD -> {
                if (listing.bits(entry) == Long.SIZE) {
                    return false;
                }
                divide(entry, op);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private MachineValue share(Map<Integer, MachineValue> done, int operand, Sequence step) {
        MachineValue result = done.get(operand);
        if (result == null || !builder.isInScope(result)) {
            result = expander.define(step, builder.vector(), values.get(operand));
            done.put(operand, result);
        }
        return result;
    }

    private void finish(int entry, InstrClass slow, MachineValue... operands) {
        Op op = listing.op(entry);
        Cost scalar = placement.unit(entry) == Unit.SALU ? instructions.scalar(op, false) : null;
        Cost cost = scalar != null ? scalar : instructions.vector(op, false);
        expander.expand(cost, op.label(), slow, 0, values.define(entry, scalar == null), operands);
    }

    private void divide(int entry, Op op) {
        int dividend = listing.operand(entry, 0);
        int divisor = listing.operand(entry, 1);
        int previous = lastDivision;
        lastDivision = entry;
        if (previous != 0
                && listing.operand(previous, 0) == dividend
                && listing.operand(previous, 1) == divisor
                && builder.isInScope(values.get(previous))) {
            onOwnUnit(entry, expander.cost(Sequence.OTHER_DIVISION_RESULT), values.get(previous), values.get(dividend));
        } else if (listing.isConstant(divisor)) {
            // A remainder multiplies the quotient back, and a sign needs mending: about as much again for each.
            int steps = (op == Op.UDIV || op == Op.IDIV ? 1 : 2) + (op == Op.UDIV || op == Op.UMOD ? 0 : 1);
            onOwnUnit(entry, expander.cost(Sequence.DIVIDE_BY_CONSTANT).times(steps), values.get(dividend));
        } else {
            Sequence step = placement.inVgpr(divisor) ? Sequence.RECIPROCAL : Sequence.UNIFORM_RECIPROCAL;
            finish(
                    entry,
                    InstrClass.VALU_QUARTER,
                    share(reciprocals, divisor, step),
                    values.get(dividend),
                    values.get(divisor));
        }
    }

    private void onOwnUnit(int entry, Cost cost, MachineValue... operands) {
        boolean vector = placement.unit(entry) != Unit.SALU;
        Cost own = vector ? cost : Cost.ofScalar(cost.instrs());
        expander.expand(
                own, listing.op(entry).label(), InstrClass.VALU_QUARTER, 0, values.define(entry, vector), operands);
    }
}
