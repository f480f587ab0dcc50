package shaderstat.passes.measure.select;

import shaderstat.ir.Op;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.flat.Listing;

/** Selects for operations that start with a step which others on the same operand share. */
final class Expansions {
    private final Listing listing;
    private final Placement placement;
    private final InstructionSet instructions;
    private final InstrCounter tally;
    private final Reuse reciprocals;
    private final Reuse angles;
    private final Reuse differences;
    private int lastDivision;

    Expansions(AnalysedShader program, InstrCounter tally) {
        listing = program.listing();
        placement = program.placement();
        instructions = program.target().gpu().instructions();
        this.tally = tally;
        reciprocals = new Reuse(listing);
        angles = new Reuse(listing);
        differences = new Reuse(listing);
    }

    /** Adds the shared step. Returns whether the operation is complete, and needs nothing from the model's tables. */
    boolean prepare(int entry, int region) {
        return switch (listing.ops[entry]) {
            case FSIN, FCOS -> share(angles, listing.operand(entry, 0), region, Sequence.ANGLE_IN_TURNS);
            case DDX, DDY -> share(differences, listing.operand(entry, 0), region, Sequence.QUAD_DIFFERENCES);
            case UDIV, UMOD, IDIV, IREM, IMOD -> listing.bits[entry] <= Integer.SIZE && divide(entry, region);
            default -> false;
        };
    }

    private boolean share(Reuse done, int operand, int region, Sequence step) {
        if (done.isNeeded(operand, region)) {
            tally.add(step);
        }
        return false;
    }

    private boolean divide(int entry, int region) {
        int divisor = listing.operand(entry, 1);
        int previous = lastDivision;
        lastDivision = entry;
        if (previous != 0
                && listing.operand(previous, 0) == listing.operand(entry, 0)
                && listing.operand(previous, 1) == divisor) {
            addOnOwnUnit(entry, Sequence.OTHER_DIVISION_RESULT);
            return true;
        }
        if (listing.isConstant(divisor)) {
            // A remainder multiplies the quotient back, and a sign needs mending: about as much again for each.
            Op op = listing.ops[entry];
            int steps = (op == Op.UDIV || op == Op.IDIV ? 1 : 2) + (op == Op.UDIV || op == Op.UMOD ? 0 : 1);
            for (int i = 0; i < steps; i++) {
                addOnOwnUnit(entry, Sequence.DIVIDE_BY_CONSTANT);
            }
            return true;
        }
        Sequence reciprocal = placement.inVgpr(divisor) ? Sequence.RECIPROCAL : Sequence.UNIFORM_RECIPROCAL;
        return share(reciprocals, divisor, region, reciprocal);
    }

    private void addOnOwnUnit(int entry, Sequence sequence) {
        if (placement.units[entry] == Unit.SALU) {
            tally.salu(instructions.sequence(sequence).instrs());
        } else {
            tally.add(sequence);
        }
    }
}
