package shaderstat.passes.measure.select;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.CostClass;
import shaderstat.ir.Op;
import shaderstat.ir.Signature;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.Combiner;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.Literals;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** Selects the instructions for arithmetic, and the copies that their operands need. */
final class AluSelection {
    /** With this many uses, a literal is put in an SGPR once, which is shorter than repeating it. */
    private static final int SHARED_LITERAL_USES = 4;

    private final Listing listing;
    private final Placement placement;
    private final Combiner combiner;
    private final MachineBuilder builder;
    private final EntryValues values;
    private final Expander expander;
    private final SharedSteps sharedSteps;
    private final InstructionSet instructions;
    private final int scalarOperands;
    private final boolean longLiterals;
    private final boolean packs;

    /** By constant: its uses as a literal, and the result of the first of them, while which they are counted. */
    private final byte[] literalUses;

    private final @Nullable MachineValue[] firstLiteralUsers;

    /** A 16-bit operation whose instruction has its other half free. */
    private int unpaired;

    AluSelection(AnalysedShader shader, MachineBuilder builder, EntryValues values, Expander expander) {
        GpuModel gpu = shader.target().gpu();
        listing = shader.listing();
        placement = shader.placement();
        combiner = shader.combiner();
        this.builder = builder;
        this.values = values;
        this.expander = expander;
        sharedSteps = new SharedSteps(shader, builder, values, expander);
        instructions = gpu.instructions();
        scalarOperands = gpu.limit(HardwareLimit.SCALAR_OPERANDS);
        longLiterals = gpu.has(Feature.LONG_LITERALS);
        packs = gpu.has(Feature.PACKED_16_BIT);
        literalUses = new byte[listing.size()];
        firstLiteralUsers = new MachineValue[listing.size()];
    }

    void select(int entry) {
        Op op = listing.op(entry);
        boolean wide = listing.isWide(entry);
        if ((wide && renamesParts(entry, op)) || sharedSteps.select(entry, op)) {
            return;
        }
        if (placement.unit(entry) == Unit.SALU) {
            selectScalar(entry, op, wide);
        } else if (pairsUp(entry, op)) {
            builder.emit(InstrClass.NONE, op.label(), values.define(entry, true), values.operands(entry, 0));
        } else {
            selectVector(entry, op, wide);
        }
    }

    /** The parts of a 64-bit value are values of their own, so taking it apart or putting it together is free. */
    private boolean renamesParts(int entry, Op op) {
        int source = listing.operand(entry, 0);
        boolean narrows = (op == Op.U2U || op == Op.I2I) && listing.bits(entry) < Long.SIZE;
        if (op == Op.PACK || (op == Op.U2U && listing.bits(source) == Integer.SIZE)) {
            values.bind(entry, 0, values.get(source));
            values.bind(entry, 1, op == Op.PACK ? values.get(listing.operand(entry, 1)) : builder.immediate);
        } else if (narrows || op == Op.UNPACK_LOW || op == Op.UNPACK_HIGH) {
            values.bind(entry, 0, values.get(source, op == Op.UNPACK_HIGH ? 1 : 0));
        } else {
            return false;
        }
        return true;
    }

    private void selectScalar(int entry, Op op, boolean wide) {
        boolean uniform = !placement.isDivergent(entry);
        MachineValue[] operands = new MachineValue[2 * listing.arity(entry)];
        int count = 0;
        int literals = 0;
        for (int i = 0; i < listing.arity(entry); i++) {
            int operand = listing.operand(entry, i);
            for (int part = 0; part < values.parts(operand); part++) {
                operands[count] = values.scalar(operand, part);
                literals |= Literals.isLiteral(operands[count++]) ? 1 : 0;
            }
        }
        operands = MachineValue.copyOf(operands, count);
        int first = listing.operand(entry, 0);
        if (uniform && (op == Op.SELECT || (listing.bits(first) == 1 && listing.bits(entry) != 1))) {
            operands[0] = values.flag(first);
        }
        Cost cost = instructions.scalar(op, wide);
        if (listing.bits(entry) == 1) {
            selectBoolean(entry, op, operands, uniform);
        } else if (cost == null || (cost.instrs() == 1 && cost.salu() == 1)) {
            builder.emit(InstrClass.SALU, op.label(), values.define(entry, false), operands)
                    .addWords(literals);
        } else {
            expander.expand(cost, op.label(), slowClass(op, wide), 0, values.define(entry, false), operands);
        }
    }

    private void selectBoolean(int entry, Op op, MachineValue[] operands, boolean uniform) {
        MachineValue mask = values.define(entry)[0];
        if (listing.bits(listing.operand(entry, 0)) != 1) {
            // A comparison leaves one bit. The mask that is made of it is dropped if nothing reads it.
            MachineValue flag = builder.define(
                    isSetAlready(entry, op, operands) ? InstrClass.NONE : InstrClass.SALU,
                    op.label(),
                    builder.flag(),
                    operands);
            values.bindFlag(entry, flag);
            builder.define(InstrClass.SALU, "select", mask, flag);
        } else if (op == Op.SELECT && !uniform) {
            MachineValue taken = builder.define(InstrClass.SALU, "iand", builder.mask(), operands[0], operands[1]);
            MachineValue other = builder.define(InstrClass.SALU, "iand_not", builder.mask(), operands[2], operands[0]);
            builder.define(InstrClass.SALU, "ior", mask, taken, other);
        } else if (uniform && op != Op.SELECT) {
            MachineValue flag = builder.flag();
            builder.emit(InstrClass.SALU, op.label(), new MachineValue[] {mask, flag}, operands);
            values.bindFlag(entry, flag);
        } else {
            builder.define(InstrClass.SALU, op.label(), mask, operands);
        }
    }

    /** A scalar instruction on bits sets the condition bit to whether its result is zero. */
    private boolean isSetAlready(int comparison, Op op, MachineValue[] operands) {
        Op source = listing.op(listing.operand(comparison, 0));
        MachineInstr last = builder.last();
        return (op == Op.IEQ || op == Op.INE)
                && operands.length == 2
                && Literals.isZero(operands[1])
                && (source == Op.IAND || source == Op.IOR || source == Op.USHR || source == Op.UBFE)
                && last != null
                && last.results().length == 1
                && last.results()[0] == operands[0];
    }

    private boolean pairsUp(int entry, Op op) {
        if (!packs || listing.bits(entry) != Short.SIZE || op.costClass() != CostClass.ALU || op == Op.SELECT) {
            return false;
        }
        boolean pairs = unpaired != 0 && listing.op(unpaired) == op;
        for (int i = 0; i < listing.arity(entry); i++) {
            pairs &= listing.operand(entry, i) != unpaired;
        }
        unpaired = pairs ? 0 : entry;
        return pairs;
    }

    private void selectVector(int entry, Op op, boolean wide) {
        Cost cost = instructions.vector(op, wide);
        if (wide || cost.instrs() != 1 || cost.valu() != 1) {
            MachineValue[] operands = values.operands(entry, 0);
            expander.expand(cost, op.label(), slowClass(op, wide), 0, values.define(entry, true), operands);
            return;
        }
        MachineValue[] results = values.define(entry, true);
        MachineValue[] operands = new MachineValue[listing.arity(entry)];
        int words = encodeOperands(entry, op, operands, results[0]);
        int vectors = 0;
        for (MachineValue operand : operands) {
            vectors += operand.isVector() ? 1 : 0;
        }
        // The short form has two operands, one of them a VGPR. A multiply-add has a third: its result, or a literal.
        boolean plain = !combiner.hasModifier(entry);
        boolean accumulates = plain && op == Op.FFMA && operands[2].isVector() && vectors >= 2;
        boolean isShort = plain
                && switch (operands.length) {
                    case 1 -> true;
                    case 2 -> vectors > 0 && op != Op.IMUL;
                    default -> accumulates || (vectors > 0 && (op == Op.SELECT || (op == Op.FFMA && words > 0)));
                };
        boolean simple =
                op == Op.FFMA || op == Op.FMUL || op == Op.FADD || op == Op.SELECT || op == Op.FMIN || op == Op.FMAX;
        builder.emit(cost.slow() > 0 ? slowClass(op, false) : InstrClass.VALU, op.label(), results, operands)
                .with((accumulates ? MachineInstr.ACCUMULATES : 0) | (simple ? MachineInstr.DUAL_ISSUE : 0))
                .addWords(words + (isShort ? 0 : 1));
    }

    private static InstrClass slowClass(Op op, boolean wide) {
        if (wide && op.signature().operand(0).kind() == Signature.Kind.FLOAT) {
            return InstrClass.VALU_DOUBLE;
        }
        return op.costClass() == CostClass.TRANSCENDENTAL ? InstrClass.TRANSCENDENTAL : InstrClass.VALU_QUARTER;
    }

    /**
     * SGPRs and literals share one narrow bus into the vector unit, and what does not fit is copied to a VGPR first.
     * Returns the words that a literal adds.
     */
    private int encodeOperands(int entry, Op op, MachineValue[] operands, MachineValue result) {
        int scalars = 0;
        int words = 0;
        for (int i = 0; i < operands.length; i++) {
            int operand = listing.operand(entry, i);
            MachineValue value = values.get(operand);
            boolean literal = Literals.isLiteral(value);
            int same = 0;
            while (listing.operand(entry, same) != operand) {
                same++;
            }
            if (same < i) {
                value = operands[same];
            } else if (literal || value.bank() == Bank.SCALAR) {
                if (++scalars > scalarOperands && listing.bits(operand) != 1) {
                    value = values.vector(operand, 0);
                } else if (literal) {
                    boolean fits = words == 0 && (longLiterals || operands.length < 3 || op == Op.FFMA);
                    value = fits && !isCommon(operand, result) ? value : values.heldConstant(operand);
                    words += value.bank() == Bank.CONSTANT ? 1 : 0;
                }
            }
            operands[i] = value;
        }
        return words;
    }

    private boolean isCommon(int constant, MachineValue user) {
        MachineValue first = firstLiteralUsers[constant];
        if (first == null || !builder.isInScope(first)) {
            firstLiteralUsers[constant] = user;
            literalUses[constant] = 0;
        }
        literalUses[constant] = (byte) Math.min(SHARED_LITERAL_USES, literalUses[constant] + 1);
        return literalUses[constant] == SHARED_LITERAL_USES;
    }
}
