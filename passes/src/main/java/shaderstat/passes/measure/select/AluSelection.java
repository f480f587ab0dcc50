package shaderstat.passes.measure.select;

import shaderstat.ir.Bits;
import shaderstat.ir.CostClass;
import shaderstat.ir.Op;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.measure.analysis.Combiner;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.flat.Listing;

/** Selects the instructions for arithmetic, and the copies that their operands need. */
final class AluSelection {
    private static final int MIN_INLINE = -16;
    private static final int MAX_INLINE = 64;

    /** With this many uses, a literal is put in an SGPR once, which is shorter than repeating it. */
    private static final int SHARED_LITERAL_USES = 4;

    private final Listing listing;
    private final Placement placement;
    private final Combiner combiner;
    private final InstrCounter tally;
    private final InstructionSet instructions;
    private final int scalarOperands;
    private final boolean longLiterals;
    private final boolean packs;

    private final Expansions expansions;
    private final Reuse vectorCopies;
    private final Reuse scalarCopies;

    /** By constant: its uses as a literal since it was first in scope. */
    private final byte[] literalUses;

    private final Reuse literals;
    private int region = Listing.ENTRY;

    /** A 16-bit operation whose instruction has its other half free. */
    private int unpaired;

    AluSelection(AnalysedShader program, InstrCounter tally) {
        GpuModel gpu = program.target().gpu();
        listing = program.listing();
        placement = program.placement();
        combiner = program.combiner();
        expansions = new Expansions(program, tally);
        this.tally = tally;
        instructions = gpu.instructions();
        scalarOperands = gpu.limit(HardwareLimit.SCALAR_OPERANDS);
        longLiterals = gpu.has(Feature.LONG_LITERALS);
        packs = gpu.has(Feature.PACKED_16_BIT);
        vectorCopies = new Reuse(listing);
        scalarCopies = new Reuse(listing);
        literals = new Reuse(listing);
        literalUses = new byte[listing.size];
    }

    void select(int entry) {
        Op op = listing.ops[entry];
        if (expansions.prepare(entry, region)) {
            return;
        }
        if (placement.units[entry] == Unit.SALU) {
            selectScalar(entry, op);
        } else if (!pairsUp(entry, op)) {
            tally.add(listing.vectorCost(entry, instructions));
            encodeOperands(entry, op);
            boolean readBack = (op == Op.F2I || op == Op.F2U) && !placement.inVgpr(entry);
            tally.valu(readBack ? 1 : 0);
        }
    }

    /** The region that the schedule has reached, which for a value that has sunk is not its own. */
    int region() {
        return region;
    }

    void enter(int region) {
        this.region = region;
    }

    private void selectScalar(int entry, Op op) {
        Cost cost = instructions.scalar(op, listing.isWide(entry));
        if (cost == null || (listing.bits[entry] == 1 && op == Op.SELECT)) {
            // Choosing between two masks is an and, an and-not and an or.
            tally.salu(op == Op.SELECT && placement.isDivergent(entry) ? 3 : 1);
        } else {
            tally.add(cost);
        }
        for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
            int operand = listing.operands[slot];
            tally.extraWords(isLiteral(operand) ? 1 : 0);
            if (listing.bits[operand] == 1 && !placement.isDivergent(entry) && op == Op.SELECT) {
                tally.salu(placement.units[operand] == Unit.SALU && combiner.hasOneUse(operand) ? 0 : 1);
            } else if (listing.bits[operand] == 1) {
                toMask(operand);
            }
        }
    }

    /** A scalar comparison leaves one bit, which a select turns into a mask of lanes. */
    private void toMask(int condition) {
        if (placement.units[condition] == Unit.SALU
                && listing.bits[listing.operand(condition, 0)] != 1
                && scalarCopies.isNeeded(condition, region)) {
            tally.salu(1);
        }
    }

    private boolean pairsUp(int entry, Op op) {
        if (!packs || listing.bits[entry] != Short.SIZE || op.costClass() != CostClass.ALU || op == Op.SELECT) {
            return false;
        }
        boolean pairs = unpaired != 0 && listing.ops[unpaired] == op;
        for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
            pairs &= listing.operands[slot] != unpaired;
        }
        unpaired = pairs ? 0 : entry;
        return pairs;
    }

    /** SGPRs and literals share one narrow bus into the vector unit. What does not fit is copied to a VGPR first. */
    private void encodeOperands(int entry, Op op) {
        int arity = listing.arity(entry);
        int scalars = 0;
        int vectors = 0;
        int previous = 0;
        boolean hasLiteral = false;
        for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
            int operand = listing.operands[slot];
            boolean literal = isLiteral(operand);
            if (placement.inVgpr(operand)) {
                vectors++;
            } else if (operand != previous && (literal || !listing.isFloating(operand))) {
                previous = operand;
                if (listing.bits[operand] == 1) {
                    toMask(operand);
                }
                if (++scalars > scalarOperands) {
                    toVgpr(operand);
                } else if (literal) {
                    encodeLiteral(operand, !hasLiteral && (longLiterals || arity < 3 || op == Op.FFMA));
                    hasLiteral = true;
                }
            }
        }
        // The short form has two operands, one of them a VGPR; for a multiply-add, a third is the destination.
        boolean accumulates = op == Op.FFMA && placement.inVgpr(listing.operand(entry, 2)) && vectors >= 2;
        boolean isLong = combiner.hasModifier(entry)
                || (arity == 3 && !accumulates && (op != Op.SELECT || vectors == 0))
                || (arity == 2 && (vectors == 0 || op == Op.IMUL));
        tally.extraWords(isLong ? 1 : 0);
    }

    private void encodeLiteral(int constant, boolean fits) {
        if (literals.isNeeded(constant, region)) {
            literalUses[constant] = 0;
        }
        if (fits && literalUses[constant] < SHARED_LITERAL_USES - 1) {
            literalUses[constant]++;
            tally.extraWords(1);
        } else if (scalarCopies.isNeeded(constant, region)) {
            tally.salu(1);
            tally.extraWords(1);
        }
    }

    /** Copies a value to a VGPR for an instruction that can read nothing else, unless it is in one. */
    void toVgpr(int value) {
        if (!placement.inVgpr(value) && listing.ops[value] != Op.UNDEF && vectorCopies.isNeeded(value, region)) {
            copy(value);
        }
    }

    void copy(int value) {
        tally.valu(listing.bits[value] == Long.SIZE ? 2 : 1);
        tally.extraWords(isLiteral(value) ? 1 : 0);
    }

    /** Whether it is a constant that is none of those which an instruction encodes for free. */
    private boolean isLiteral(int operand) {
        int bits = listing.bits[operand];
        if (!listing.isConstant(operand) || bits < Short.SIZE) {
            return false;
        }
        long integer = Bits.signExtend(listing.imm(operand), bits);
        double size = Math.abs(Bits.toFloat(listing.imm(operand), bits));
        return (integer < MIN_INLINE || integer > MAX_INLINE) && size != 0.5 && size != 1 && size != 2 && size != 4;
    }
}
