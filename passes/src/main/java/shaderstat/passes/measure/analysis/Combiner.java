package shaderstat.passes.measure.analysis;

import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Signature;
import shaderstat.ir.Stage;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/**
 * Folds several operations into one machine instruction: source and output modifiers, and the fusions of the model's
 * table. It only rewrites operands. What is left without a user is not selected.
 */
public final class Combiner {
    private static final int MAX_SCALAR_SHIFT = 4;

    private final Listing listing;
    private final Unit[] units;
    private final AccessGroups groups;
    private final Schedule schedule;
    private final InstructionSet instructions;
    private final boolean sourceModifiers;
    private final boolean outputModifiers;
    private final boolean mixedPrecision;
    private final boolean subDwordOperands;
    private final boolean unfusedMultiplyAdd;
    private final boolean fragment;

    private final int[] uses;

    /** Whether the instruction has a modifier, for which only its long form has room. */
    private final boolean[] modified;

    /** Whether anything but a float addition reads the value, through modifiers or not. */
    private final boolean[] escapesAdds;

    /** For an operation that has become part of its operand's instruction, that operand; else 0. */
    private final int[] aliases;

    /** Whether the instruction has no room for more: it has three operands or an output modifier. */
    private final boolean[] full;

    public Combiner(
            Listing listing, Placement placement, AccessGroups groups, Schedule schedule, Stage stage, GpuModel gpu) {
        this.listing = listing;
        this.groups = groups;
        this.schedule = schedule;
        units = placement.units;
        instructions = gpu.instructions();
        sourceModifiers = gpu.has(Feature.SOURCE_MODIFIERS);
        outputModifiers = gpu.has(Feature.OUTPUT_MODIFIERS);
        mixedPrecision = gpu.has(Feature.MIXED_PRECISION_FMA);
        subDwordOperands = gpu.has(Feature.SUB_DWORD_OPERANDS);
        unfusedMultiplyAdd = gpu.has(Feature.UNFUSED_MULTIPLY_ADD);
        fragment = stage == Stage.FS;
        uses = new int[listing.size()];
        escapesAdds = new boolean[listing.size()];
        aliases = new int[listing.size()];
        full = new boolean[listing.size()];
        modified = new boolean[listing.size()];
    }

    public void combine() {
        for (int entry = listing.size() - 1; entry > 0; entry--) {
            if (isNeeded(entry)) {
                countUses(entry);
            }
        }
        for (int entry = 1; entry < listing.size(); entry++) {
            if (isNeeded(entry) && listing.arity(entry) > 0) {
                combine(entry);
            }
        }
    }

    public boolean isNeeded(int entry) {
        return uses[entry] > 0 || listing.op(entry).hasEffect();
    }

    public boolean isRead(int entry) {
        return uses[entry] > 0;
    }

    public boolean hasModifier(int entry) {
        return modified[entry];
    }

    public boolean hasOneUse(int entry) {
        return uses[entry] == 1;
    }

    /** Whether the instruction could round its own result to 16 bits. */
    public boolean canNarrow(int entry) {
        Op op = listing.op(entry);
        return mixedPrecision
                && (op == Op.FADD || op == Op.FMUL || op == Op.FFMA)
                && listing.bits(entry) == Integer.SIZE
                && uses[entry] == 1;
    }

    private void countUses(int entry) {
        Op op = listing.op(entry);
        if (op == Op.LOAD && groups.leader(entry) != entry) {
            uses[groups.leader(entry)]++;
        }
        boolean escapes = isModifier(op) ? escapesAdds[entry] : op != Op.FADD;
        for (int slot = listing.firstSlot(entry); slot < listing.endSlot(entry); slot++) {
            int operand = listing.operandAt(slot);
            uses[operand]++;
            escapesAdds[operand] |= escapes;
        }
    }

    private static boolean isModifier(Op op) {
        return op == Op.FNEG || op == Op.FABS;
    }

    private void combine(int entry) {
        Op op = listing.op(entry);
        boolean negated = false;
        for (int slot = listing.firstSlot(entry); slot < listing.endSlot(entry); slot++) {
            int operand = listing.operandAt(slot);
            if (aliases[operand] != 0) {
                operand = aliases[operand];
                listing.setOperandAt(slot, operand);
            }
            // Only an operation on one value can be free, and testing that first saves most of the calls.
            if (listing.arity(operand) == 1
                    ? isFreeOperand(entry, slot, operand)
                    : readsField(entry, op) && isField(operand)) {
                // A subtraction has an opcode of its own.
                modified[entry] |= listing.bits(operand) > 1 && (op != Op.FADD || listing.op(operand) != Op.FNEG);
                negated |= listing.op(operand) == Op.FNEG;
                int source = listing.operand(operand, 0);
                listing.setOperandAt(slot, source);
                uses[source]++;
                release(operand);
            }
        }
        if (op == Op.ELEMENT || op == Op.IMUL) {
            reduceProduct(entry, op);
        } else if (op.isAlu() && !foldIntoOperand(entry, op) && listing.arity(entry) == 2) {
            fuse(entry, op);
            modified[entry] |= negated && listing.op(entry) == Op.FFMA;
        }
    }

    /** Whether the user can apply {@code operand}'s operation as it reads. */
    private boolean isFreeOperand(int user, int slot, int operand) {
        Op inner = listing.op(operand);
        Op op = listing.op(user);
        if (inner == Op.INOT) {
            // Swapping the sides does it.
            return listing.bits(operand) == 1
                    && slot == listing.firstSlot(user)
                    && (op == Op.SELECT || listing.kind(user) == EntryKind.IF);
        }
        if (inner == Op.UNPACK_HIGH) {
            // An instruction can pick either half of a register.
            return units[user] == Unit.VALU && listing.bits(operand) == Short.SIZE && op.isAlu();
        }
        if (inner == Op.F2F) {
            return mixedPrecision
                    && (op == Op.FADD || op == Op.FMUL || op == Op.FFMA)
                    && listing.bits(operand) == Integer.SIZE
                    && listing.instr(operand).arg(0).bits() == Short.SIZE;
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

    private boolean readsField(int user, Op op) {
        return units[user] == Unit.VALU
                && (op == Op.U2F
                        || (subDwordOperands
                                && (op == Op.I2F
                                        || op == Op.IADD
                                        || op == Op.IOR
                                        || op == Op.IXOR
                                        || op == Op.IEQ
                                        || op == Op.INE)));
    }

    private void reduceProduct(int entry, Op op) {
        int last = listing.lastOperand(entry);
        long factor = op == Op.ELEMENT ? listing.imm(entry) : listing.isConstant(last) ? listing.imm(last) : 0;
        if (factor == 1) {
            alias(entry, listing.operand(entry, 0));
        } else {
            listing.setOp(entry, Long.bitCount(factor) == 1 ? Op.ISHL : Op.IMUL);
        }
    }

    /** Makes the operation part of the instruction that computes its first operand, if it can be. */
    private boolean foldIntoOperand(int entry, Op op) {
        int source = listing.operand(entry, 0);
        boolean folds =
                switch (op) {
                    case I2I, U2U, UNPACK_LOW ->
                        listing.bits(source) < Long.SIZE
                                && listing.bits(entry) <= listing.bits(source)
                                && !listing.isFloating(source);
                    case IOR -> listing.bits(entry) == 1 && isUnequal(source, listing.operand(entry, 1));
                    case FSAT -> takesOutputModifier(source);
                    case FMUL ->
                        escapesAdds[entry]
                                && !listing.instr(entry).has(Instr.KEEP_DENORMALS | Instr.KEEP_SPECIALS | Instr.EXACT)
                                && isOutputFactor(listing.operand(entry, 1))
                                && takesOutputModifier(source);
                    case F2F -> listing.bits(entry) == Short.SIZE && canNarrow(source);
                    // A comparison has an opposite, and the scalar unit has nand, nor and xnor.
                    case INOT ->
                        listing.bits(entry) == 1
                                && uses[source] == 1
                                && listing.op(source).isAlu();
                    default -> false;
                };
        if (folds) {
            alias(entry, source);
            full[source] = true;
            modified[source] |= op.signature().result().kind() == Signature.Kind.FLOAT;
        }
        return folds;
    }

    /** One comparison tells whether a number is less or greater than another. */
    private boolean isUnequal(int less, int greater) {
        return listing.op(less) == Op.FLT
                && listing.op(greater) == Op.FLT
                && uses[less] == 1
                && listing.operand(less, 0) == listing.operand(greater, 1)
                && listing.operand(less, 1) == listing.operand(greater, 0);
    }

    private boolean takesOutputModifier(int source) {
        Op op = listing.op(source);
        return outputModifiers
                && uses[source] == 1
                && op.isAlu()
                && op != Op.B2F
                && op.signature().result().kind() == Signature.Kind.FLOAT;
    }

    private boolean isOutputFactor(int operand) {
        if (!listing.isConstant(operand) || listing.bits(operand) != Integer.SIZE) {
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
        // Of two candidates, the one with fewer users is the likelier to disappear, and else the later one is taken.
        int inner = takesLeft
                        && (!takesRight
                                || (uses[left] == uses[right]
                                        ? schedule.step(left) > schedule.step(right)
                                        : uses[left] < uses[right]))
                ? left
                : right;
        int first = listing.slotCount();
        for (int slot = listing.firstSlot(inner); slot < listing.endSlot(inner); slot++) {
            listing.appendOperand(listing.operandAt(slot));
            uses[listing.operandAt(slot)]++;
        }
        listing.appendOperand(inner == left ? right : left);
        listing.takeOperands(entry, first);
        listing.setOp(entry, op == Op.FADD ? Op.FFMA : op);
        full[entry] = true;
        modified[entry] |= modified[inner];
        release(inner);
    }

    private boolean canFuse(int entry, Op op, int inner, int other) {
        Op innerOp = listing.op(inner);
        if (full[inner] || !innerOp.isAlu() || inner == other) {
            return false;
        }
        if (op == Op.IEQ || op == Op.INE) {
            return isBitTest(entry, inner, other);
        }
        if (listing.bits(entry) == 1) {
            return innerOp == Op.INOT && (op == Op.IAND || op == Op.IOR);
        }
        if (units[entry] != Unit.VALU && (op != Op.FADD || instructions.scalar(Op.FFMA, false) == null)) {
            // The scalar unit has a bit-field extraction, and a sum with a short shift.
            int amount = listing.arity(inner) == 2 ? listing.operand(inner, 1) : inner;
            return uses[inner] == 1
                    && listing.bits(entry) == Integer.SIZE
                    && listing.isConstant(amount)
                    && instructions.fuses(op, innerOp)
                    && (op == Op.IAND
                            ? innerOp == Op.USHR && listing.isConstant(other)
                            : op == Op.IADD && innerOp == Op.ISHL && listing.imm(amount) <= MAX_SCALAR_SHIFT);
        }
        if (op == Op.FADD) {
            return !escapesAdds[inner]
                    && instructions.fuses(op, innerOp)
                    && ((unfusedMultiplyAdd && !listing.instr(entry).has(Instr.KEEP_DENORMALS))
                            || mayRoundOnce(entry, inner));
        }
        if (uses[inner] != 1 || listing.bits(entry) == Long.SIZE) {
            return false;
        }
        // A shift and a mask are a bit-field extraction only if the mask is known.
        return (instructions.fuses(op, innerOp) && (innerOp != Op.USHR || listing.isConstant(other)))
                || isClamp(op, inner, other);
    }

    private boolean mayRoundOnce(int sum, int product) {
        return !listing.instr(sum).has(Instr.EXACT)
                && !listing.instr(product).has(Instr.EXACT)
                && (!listing.isInvariant(product) || listing.origin(sum) == listing.origin(product));
    }

    /** A scalar mask sets the condition bit itself. On the vector unit, a test of a float's class can pick one bit. */
    private boolean isBitTest(int comparison, int masked, int other) {
        if (listing.op(masked) != Op.IAND
                || uses[masked] != 1
                || !listing.instr(other).isConstant(0)) {
            return false;
        }
        int mask = listing.operand(masked, 1);
        return units[comparison] == Unit.SALU
                || (subDwordOperands && listing.isConstant(mask) && Long.bitCount(listing.imm(mask)) == 1);
    }

    /** Whether it cuts a byte or a half out of a dword, which some instructions can do as they read it. */
    private boolean isField(int entry) {
        if (listing.bits(entry) != Integer.SIZE || !listing.op(entry).isAlu() || listing.arity(entry) < 2) {
            return false;
        }
        int last = listing.operand(entry, listing.arity(entry) - 1);
        long number = listing.isConstant(last) ? listing.imm(last) : 0;
        if (listing.op(entry) == Op.USHR) {
            return number == 16 || number == 24;
        }
        if (listing.op(entry) == Op.IAND
                ? number != 0xff && number != 0xffff
                : listing.op(entry) != Op.UBFE || (number != 8 && number != 16)) {
            return false;
        }
        int shift = listing.operand(entry, 1);
        return listing.arity(entry) == 2 || (listing.isConstant(shift) && listing.imm(shift) % Byte.SIZE == 0);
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
        return listing.op(inner) == opposite
                && instructions.fuses(op, op)
                && listing.isConstant(bound)
                && listing.isConstant(listing.operand(inner, 1));
    }

    private void release(int entry) {
        if (--uses[entry] == 0) {
            for (int slot = listing.firstSlot(entry); slot < listing.endSlot(entry); slot++) {
                uses[listing.operandAt(slot)]--;
            }
        }
    }
}
