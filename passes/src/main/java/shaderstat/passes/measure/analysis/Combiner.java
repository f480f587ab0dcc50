package shaderstat.passes.measure.analysis;

import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Signature;
import shaderstat.ir.Stage;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/**
 * Folds several operations into one machine instruction: source and output modifiers, and the fusions of the model's
 * table. It only rewrites operands. What is left without a user drops out in the {@link Schedule}.
 */
public final class Combiner {
    private static final int INPUT_DWORDS = 128;

    private final Listing listing;
    private final Unit[] units;
    private final InstructionSet instructions;
    private final boolean sourceModifiers;
    private final boolean outputModifiers;
    private final boolean mixedPrecision;
    private final boolean fragment;

    private final int[] uses;

    /** By dword: the first load of that input. */
    private final int[] inputs = new int[INPUT_DWORDS];

    /** Whether the instruction has a modifier, for which only its long form has room. */
    private final boolean[] modified;

    /** Whether anything but a float addition reads the value, through modifiers or not. */
    private final boolean[] escapesAdds;

    /** For an operation that has become part of its operand's instruction, that operand; else 0. */
    private final int[] aliases;

    /** Whether the instruction has no room for more: it has three operands or an output modifier. */
    private final boolean[] full;

    public Combiner(Listing listing, Placement placement, Stage stage, GpuModel gpu) {
        this.listing = listing;
        units = placement.units;
        instructions = gpu.instructions();
        sourceModifiers = gpu.has(Feature.SOURCE_MODIFIERS);
        outputModifiers = gpu.has(Feature.OUTPUT_MODIFIERS);
        mixedPrecision = gpu.has(Feature.MIXED_PRECISION_FMA);
        fragment = stage == Stage.FS;
        uses = new int[listing.size];
        escapesAdds = new boolean[listing.size];
        aliases = new int[listing.size];
        full = new boolean[listing.size];
        modified = new boolean[listing.size];
    }

    public void combine() {
        for (int entry = listing.size - 1; entry > 0; entry--) {
            if (isNeeded(entry)) {
                countUses(entry);
            }
        }
        for (int entry = 1; entry < listing.size; entry++) {
            if (isNeeded(entry)) {
                combine(entry);
            }
        }
    }

    public boolean isNeeded(int entry) {
        return uses[entry] > 0 || listing.ops[entry].hasEffect();
    }

    public boolean hasModifier(int entry) {
        return modified[entry];
    }

    public boolean hasOneUse(int entry) {
        return uses[entry] == 1;
    }

    /** Whether the instruction could round its own result to 16 bits. */
    public boolean canNarrow(int entry) {
        Op op = listing.ops[entry];
        return mixedPrecision
                && (op == Op.FADD || op == Op.FMUL || op == Op.FFMA)
                && listing.bits[entry] == Integer.SIZE
                && uses[entry] == 1;
    }

    private void countUses(int entry) {
        Op op = listing.ops[entry];
        boolean escapes = isModifier(op) ? escapesAdds[entry] : op != Op.FADD;
        for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
            int operand = listing.operands[slot];
            uses[operand]++;
            escapesAdds[operand] |= escapes;
        }
    }

    private static boolean isModifier(Op op) {
        return op == Op.FNEG || op == Op.FABS;
    }

    private void combine(int entry) {
        Op op = listing.ops[entry];
        boolean negated = false;
        for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
            int operand = listing.operands[slot];
            if (aliases[operand] != 0) {
                operand = aliases[operand];
                listing.operands[slot] = operand;
            }
            // Only an operation on one value can be free, and testing that first saves most of the calls.
            if (listing.arity(operand) == 1 && isFreeOperand(entry, slot, operand)) {
                // A subtraction has an opcode of its own.
                modified[entry] |= listing.bits[operand] > 1 && (op != Op.FADD || listing.ops[operand] != Op.FNEG);
                negated |= listing.ops[operand] == Op.FNEG;
                int source = listing.operand(operand, 0);
                listing.operands[slot] = source;
                uses[source]++;
                release(operand);
            }
        }
        if (op == Op.ELEMENT || op == Op.IMUL) {
            reduceProduct(entry, op);
        } else if (listing.isFixedInput(entry)) {
            shareInput(entry);
        } else if (op.isAlu() && !foldIntoOperand(entry, op) && listing.arity(entry) == 2) {
            fuse(entry, op);
            modified[entry] |= negated && listing.ops[entry] == Op.FFMA;
        }
    }

    /** An input is loaded once, however many branches read it. */
    private void shareInput(int load) {
        long dword = listing.constantAddress(load) / Integer.BYTES;
        if (dword < 0
                || dword >= INPUT_DWORDS
                || listing.instrs[load].resource().has(Resource.ARRAYED)) {
            return;
        }
        int first = inputs[(int) dword];
        if (first == 0) {
            inputs[(int) dword] = load;
        } else if (listing.instrs[first].resource().equals(listing.instrs[load].resource())) {
            uses[first]++;
            alias(load, first);
        }
    }

    /** Whether the user can apply {@code operand}'s operation as it reads. */
    private boolean isFreeOperand(int user, int slot, int operand) {
        Op inner = listing.ops[operand];
        Op op = listing.ops[user];
        if (inner == Op.INOT) {
            // Swapping the sides does it.
            return listing.bits[operand] == 1
                    && slot == listing.from[user]
                    && (op == Op.SELECT || listing.kinds[user] == EntryKind.IF);
        }
        if (inner == Op.UNPACK_HIGH) {
            // An instruction can pick either half of a register.
            return units[user] == Unit.VALU && listing.bits[operand] == Short.SIZE && op.isAlu();
        }
        if (inner == Op.F2F) {
            return mixedPrecision
                    && (op == Op.FADD || op == Op.FMUL || op == Op.FFMA)
                    && listing.bits[operand] == Integer.SIZE
                    && listing.instrs[operand].arg(0).bits() == Short.SIZE;
        }
        if (!sourceModifiers || !isModifier(inner) || units[user] != Unit.VALU) {
            return false;
        }
        if (op == Op.STORE) {
            // A colour goes through a conversion on its way out.
            return fragment;
        }
        return op == Op.SELECT || (op.isAlu() && op.signature().operand(0).kind() == Signature.Kind.FLOAT);
    }

    private void reduceProduct(int entry, Op op) {
        int last = listing.operands[listing.to[entry] - 1];
        long factor = op == Op.ELEMENT ? listing.imm(entry) : listing.isConstant(last) ? listing.imm(last) : 0;
        if (factor == 1) {
            alias(entry, listing.operand(entry, 0));
        } else {
            listing.ops[entry] = Long.bitCount(factor) == 1 ? Op.ISHL : Op.IMUL;
        }
    }

    /** Makes the operation part of the instruction that computes its first operand, if it can be. */
    private boolean foldIntoOperand(int entry, Op op) {
        int source = listing.operand(entry, 0);
        boolean folds =
                switch (op) {
                    case I2I, U2U, UNPACK_LOW ->
                        listing.bits[entry] <= listing.bits[source] && !listing.isFloating(source);
                    case FSAT -> takesOutputModifier(source);
                    case FMUL ->
                        escapesAdds[entry] && isOutputFactor(listing.operand(entry, 1)) && takesOutputModifier(source);
                    case F2F -> listing.bits[entry] == Short.SIZE && canNarrow(source);
                    // A comparison has an opposite, and the scalar unit has nand, nor and xnor.
                    case INOT -> listing.bits[entry] == 1 && uses[source] == 1 && listing.ops[source].isAlu();
                    default -> false;
                };
        if (folds) {
            alias(entry, source);
            full[source] = true;
            modified[source] |= op.signature().result().kind() == Signature.Kind.FLOAT;
        }
        return folds;
    }

    private boolean takesOutputModifier(int source) {
        Op op = listing.ops[source];
        return outputModifiers
                && uses[source] == 1
                && op.isAlu()
                && op != Op.B2F
                && op.signature().result().kind() == Signature.Kind.FLOAT;
    }

    private boolean isOutputFactor(int operand) {
        if (!listing.isConstant(operand) || listing.bits[operand] != Integer.SIZE) {
            return false;
        }
        float factor = Float.intBitsToFloat((int) listing.imm(operand));
        return factor == 0.5f || factor == 2 || factor == 4;
    }

    private void alias(int entry, int source) {
        aliases[entry] = source;
        uses[source] += uses[entry] - 1;
        uses[entry] = 0;
    }

    private void fuse(int entry, Op op) {
        int left = listing.operand(entry, 0);
        int right = listing.operand(entry, 1);
        boolean takesLeft = canFuse(entry, op, left, right);
        boolean takesRight = op.isCommutative() && canFuse(entry, op, right, left);
        if (!takesLeft && !takesRight) {
            return;
        }
        // Of two candidates, the one with fewer users is the likelier to disappear.
        int inner = takesLeft && (!takesRight || uses[left] <= uses[right]) ? left : right;
        int first = listing.operandCount;
        for (int slot = listing.from[inner]; slot < listing.to[inner]; slot++) {
            listing.appendOperand(listing.operands[slot]);
            uses[listing.operands[slot]]++;
        }
        listing.appendOperand(inner == left ? right : left);
        listing.from[entry] = first;
        listing.to[entry] = listing.operandCount;
        listing.ops[entry] = op == Op.FADD ? Op.FFMA : op;
        full[entry] = true;
        modified[entry] |= modified[inner];
        release(inner);
    }

    private boolean canFuse(int entry, Op op, int inner, int other) {
        Op innerOp = listing.ops[inner];
        if (full[inner] || !innerOp.isAlu() || inner == other) {
            return false;
        }
        if (listing.bits[entry] == 1) {
            return innerOp == Op.INOT && (op == Op.IAND || op == Op.IOR);
        }
        if (units[entry] != Unit.VALU) {
            return false;
        }
        if (op == Op.FADD) {
            return !escapesAdds[inner]
                    && instructions.fuses(op, innerOp)
                    && !listing.instrs[entry].has(Instr.EXACT)
                    && !listing.instrs[inner].has(Instr.EXACT);
        }
        if (uses[inner] != 1 || listing.bits[entry] == Long.SIZE) {
            return false;
        }
        // A shift and a mask are a bit-field extraction only if the mask is known.
        return (instructions.fuses(op, innerOp) && (innerOp != Op.USHR || listing.isConstant(other)))
                || isClamp(op, inner, other);
    }

    /** A clamp between constants is a median of three. */
    private boolean isClamp(Op op, int inner, int bound) {
        Op opposite =
                switch (op) {
                    case FMIN -> Op.FMAX;
                    case FMAX -> Op.FMIN;
                    case IMIN -> Op.IMAX;
                    case IMAX -> Op.IMIN;
                    case UMIN -> Op.UMAX;
                    case UMAX -> Op.UMIN;
                    default -> Op.UNDEF;
                };
        return listing.ops[inner] == opposite
                && instructions.fuses(op, op)
                && listing.isConstant(bound)
                && listing.isConstant(listing.operand(inner, 1));
    }

    private void release(int entry) {
        if (--uses[entry] == 0) {
            for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
                uses[listing.operands[slot]]--;
            }
        }
    }
}
