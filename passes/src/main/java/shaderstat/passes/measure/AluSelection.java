package shaderstat.passes.measure;

import shaderstat.ir.Bits;
import shaderstat.ir.CostClass;
import shaderstat.ir.Intrinsic;
import shaderstat.ir.Op;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.gpu.Limit;
import shaderstat.passes.gpu.Sequence;

/** Selects the instructions for arithmetic, and the copies that their operands need. */
final class AluSelection {
    private static final int MIN_INLINE = -16;
    private static final int MAX_INLINE = 64;

    /** With this many uses, a literal is put in an SGPR once, which is shorter than repeating it. */
    private static final int SHARED_LITERAL_USES = 4;

    private final Listing listing;
    private final Placement placement;
    private final Combiner combiner;
    private final Tally tally;
    private final InstructionSet instructions;
    private final int scalarOperands;
    private final boolean longLiterals;
    private final boolean packs;

    /** By value: the region in which it was last copied to a VGPR, or a constant to an SGPR, plus one. */
    private final int[] vectorCopies;

    private final int[] scalarCopies;
    private final byte[] literalUses;

    /** A 16-bit operation whose instruction has its other half free. */
    private int unpaired;

    AluSelection(Listing listing, Placement placement, Combiner combiner, GpuModel gpu, Tally tally) {
        this.listing = listing;
        this.placement = placement;
        this.combiner = combiner;
        this.tally = tally;
        instructions = gpu.instructions();
        scalarOperands = gpu.limit(Limit.SCALAR_OPERANDS);
        longLiterals = gpu.has(Feature.LONG_LITERALS);
        packs = gpu.has(Feature.PACKED_16_BIT);
        vectorCopies = new int[listing.size];
        scalarCopies = new int[listing.size];
        literalUses = new byte[listing.size];
    }

    /** What the model's tables give for an entry on the vector unit. */
    static Cost vectorCost(Listing listing, int entry, InstructionSet instructions) {
        Op op = listing.ops[entry];
        if (op == Op.OPAQUE && listing.instrs[entry].detail() instanceof Intrinsic intrinsic) {
            if (intrinsic.name().contains("RayQueryProceed")) {
                return instructions.sequence(Sequence.RAY_QUERY_STEP);
            }
            if (intrinsic.name().contains("TraceRay") || intrinsic.name().contains("ExecuteCallable")) {
                return instructions.sequence(Sequence.TRACE_RAY);
            }
        }
        return instructions.vector(op, isWide(listing, entry));
    }

    private static boolean isWide(Listing listing, int entry) {
        return listing.bits[entry] == Long.SIZE
                || (listing.arity(entry) > 0 && listing.bits[listing.operand(entry, 0)] == Long.SIZE);
    }

    void select(int entry) {
        Op op = listing.ops[entry];
        if (op.costClass() == CostClass.DIVISION && listing.isConstant(listing.operand(entry, 1)) && !isWide(listing, entry)) {
            divideByConstant(entry, op);
        } else if (placement.units[entry] == Unit.SALU) {
            selectScalar(entry, op);
        } else if (!pairsUp(entry, op)) {
            tally.add(vectorCost(listing, entry, instructions), 1);
            encodeOperands(entry, op);
        }
    }

    /** It is a multiplication by the reciprocal and a shift; a remainder multiplies back, and a sign needs mending. */
    private void divideByConstant(int entry, Op op) {
        Cost quotient = instructions.sequence(Sequence.DIVIDE_BY_CONSTANT);
        int times = (op == Op.UDIV || op == Op.IDIV ? 1 : 2) + (op == Op.UDIV || op == Op.UMOD ? 0 : 1);
        if (placement.units[entry] == Unit.SALU) {
            tally.salu((long) quotient.instrs() * times);
        } else {
            tally.add(quotient, times);
        }
    }

    private void selectScalar(int entry, Op op) {
        Cost cost = instructions.scalar(op, isWide(listing, entry));
        if (cost == null || (listing.bits[entry] == 1 && op == Op.SELECT)) {
            // Choosing between two masks is an and, an and-not and an or.
            tally.salu(op == Op.SELECT && placement.isDivergent(entry) ? 3 : 1);
        } else {
            tally.add(cost, 1);
        }
        for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
            int operand = listing.operands[slot];
            tally.extraWords(isLiteral(operand) ? 1 : 0);
            if (listing.bits[operand] == 1 && !placement.isDivergent(entry) && op == Op.SELECT) {
                tally.salu(placement.units[operand] == Unit.SALU && combiner.hasOneUse(operand) ? 0 : 1);
            } else if (listing.bits[operand] == 1) {
                toMask(entry, operand);
            }
        }
    }

    /** A scalar comparison leaves one bit, which a select turns into a mask of lanes. */
    private void toMask(int user, int condition) {
        if (placement.units[condition] == Unit.SALU
                && listing.bits[listing.operand(condition, 0)] != 1
                && isFirstCopy(scalarCopies, user, condition)) {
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
                    toMask(entry, operand);
                }
                if (++scalars > scalarOperands) {
                    toVgpr(entry, operand);
                } else if (literal) {
                    encodeLiteral(entry, operand, !hasLiteral && (longLiterals || arity < 3 || op == Op.FFMA));
                    hasLiteral = true;
                }
            }
        }
        // The short form has two operands, one of them a VGPR; for a multiply-add, a third is the destination.
        boolean accumulates = op == Op.FFMA && placement.inVgpr(listing.operand(entry, 2)) && vectors >= 2;
        tally.extraWords((arity == 3 && !accumulates && op != Op.SELECT) || (arity == 2 && vectors == 0) ? 1 : 0);
    }

    private void encodeLiteral(int user, int constant, boolean fits) {
        if (fits && literalUses[constant] < SHARED_LITERAL_USES - 1) {
            literalUses[constant]++;
            tally.extraWords(1);
        } else if (isFirstCopy(scalarCopies, user, constant)) {
            tally.salu(1);
            tally.extraWords(1);
        }
    }

    /** Copies a value to a VGPR for an instruction that can read nothing else, unless it is in one. */
    void toVgpr(int user, int value) {
        if (!placement.inVgpr(value) && listing.ops[value] != Op.UNDEF && isFirstCopy(vectorCopies, user, value)) {
            copy(value);
        }
    }

    void copy(int value) {
        tally.valu(listing.bits[value] == Long.SIZE ? 2 : 1);
        tally.extraWords(isLiteral(value) ? 1 : 0);
    }

    private boolean isFirstCopy(int[] copies, int user, int value) {
        boolean first = copies[value] != listing.regions[user] + 1;
        copies[value] = listing.regions[user] + 1;
        return first;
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
