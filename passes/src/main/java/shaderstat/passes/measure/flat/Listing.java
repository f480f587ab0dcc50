package shaderstat.passes.measure.flat;

import java.util.Arrays;
import java.util.BitSet;
import shaderstat.ir.Instr;
import shaderstat.ir.Intrinsic;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.gpu.Sequence;

/**
 * A shader laid out flat, in which an entry's position is its name. Measuring rewrites this and never the shader.
 *
 * <p>A phi has no operands here: the marker of each edge reads them instead. So every operand stands before its user,
 * and one walk in either direction sees a whole dataflow fact. Constants are entries too, from their first use on.
 */
public final class Listing {
    public static final int ENTRY = 0;

    int size;
    EntryKind[] kinds;

    /** {@link Op#OPAQUE} for a marker, which like that opcode is never dropped or moved. */
    Op[] ops;

    /** Unset for markers. */
    Instr[] instrs;

    /** Set for an {@code IF} and a {@code LOOP}. */
    Origin[] origins;

    byte[] bits;

    /** The marker that opens the innermost region around an entry. For a marker, that is its construct's. */
    int[] regions;

    /** For a marker, the {@code IF} or {@code LOOP} that it belongs to or jumps in. */
    int[] owners;

    /** For an {@code IF} or a {@code LOOP}, its {@code ELSE} or {@code LATCH} if it has one, and its end. */
    int[] middles;

    int[] ends;

    /** An entry's operands are those of {@link #operands} from its {@code from} up to its {@code to}. */
    int[] from;

    int[] to;
    int[] operands;
    int operandCount;

    int loopCount;

    /** The ifs whose else side is listed first. */
    final BitSet swapped;

    private boolean[] invariant = {};
    private final BitSet given = new BitSet();
    private final BitSet givenInVgprs = new BitSet();

    int irInstrs;

    /** It shares the tables that nothing rewrites. */
    Listing(Listing original) {
        size = original.size;
        kinds = original.kinds.clone();
        ops = original.ops.clone();
        from = original.from.clone();
        to = original.to.clone();
        operands = original.operands.clone();
        operandCount = original.operandCount;
        instrs = original.instrs;
        origins = original.origins;
        bits = original.bits;
        regions = original.regions;
        owners = original.owners;
        middles = original.middles;
        ends = original.ends;
        swapped = original.swapped;
        loopCount = original.loopCount;
    }

    Listing(int capacity) {
        swapped = new BitSet();
        kinds = new EntryKind[capacity];
        ops = new Op[capacity];
        instrs = new Instr[capacity];
        origins = new Origin[capacity];
        bits = new byte[capacity];
        regions = new int[capacity];
        owners = new int[capacity];
        middles = new int[capacity];
        ends = new int[capacity];
        from = new int[capacity];
        to = new int[capacity];
        operands = new int[capacity * 3];
    }

    /** Adds an entry whose operands are those appended since {@code firstOperand}. */
    int add(EntryKind kind, Op op, int region, int firstOperand) {
        if (size == kinds.length) {
            grow(size * 2);
        }
        kinds[size] = kind;
        ops[size] = op;
        regions[size] = region;
        from[size] = firstOperand;
        to[size] = operandCount;
        return size++;
    }

    private void grow(int capacity) {
        kinds = Arrays.copyOf(kinds, capacity);
        ops = Arrays.copyOf(ops, capacity);
        instrs = Arrays.copyOf(instrs, capacity);
        origins = Arrays.copyOf(origins, capacity);
        bits = Arrays.copyOf(bits, capacity);
        regions = Arrays.copyOf(regions, capacity);
        owners = Arrays.copyOf(owners, capacity);
        middles = Arrays.copyOf(middles, capacity);
        ends = Arrays.copyOf(ends, capacity);
        from = Arrays.copyOf(from, capacity);
        to = Arrays.copyOf(to, capacity);
    }

    public void appendOperand(int value) {
        if (operandCount == operands.length) {
            operands = Arrays.copyOf(operands, operandCount * 2);
        }
        operands[operandCount++] = value;
    }

    public int size() {
        return size;
    }

    public int loopCount() {
        return loopCount;
    }

    public EntryKind kind(int entry) {
        return kinds[entry];
    }

    public Op op(int entry) {
        return ops[entry];
    }

    public Instr instr(int entry) {
        return instrs[entry];
    }

    public int bits(int entry) {
        return bits[entry];
    }

    public int region(int entry) {
        return regions[entry];
    }

    public int owner(int entry) {
        return owners[entry];
    }

    public int middle(int entry) {
        return middles[entry];
    }

    public int end(int entry) {
        return ends[entry];
    }

    public void setOp(int entry, Op op) {
        ops[entry] = op;
    }

    /** Slots number the operands of all entries. */
    public int firstSlot(int entry) {
        return from[entry];
    }

    public int endSlot(int entry) {
        return to[entry];
    }

    public int slotCount() {
        return operandCount;
    }

    public int operandAt(int slot) {
        return operands[slot];
    }

    public void setOperandAt(int slot, int value) {
        operands[slot] = value;
    }

    public int lastOperand(int entry) {
        return operands[to[entry] - 1];
    }

    /** Replaces its operands by those appended since {@code firstSlot}. */
    public void takeOperands(int entry, int firstSlot) {
        from[entry] = firstSlot;
        to[entry] = operandCount;
    }

    public void dropOperands(int entry) {
        to[entry] = from[entry];
    }

    public int operand(int entry, int index) {
        return operands[from[entry] + index];
    }

    public int arity(int entry) {
        return to[entry] - from[entry];
    }

    public boolean isConstant(int entry) {
        return ops[entry] == Op.CONST;
    }

    /** Whether it is a constant or undefined, and so takes no register. */
    public boolean isFloating(int entry) {
        return ops[entry] == Op.CONST || ops[entry] == Op.UNDEF;
    }

    /** Whether an instruction makes or reads 64 bits, going by its operands as the shader has them. */
    public boolean isWide(int entry) {
        Instr instr = instrs[entry];
        return bits[entry] == Long.SIZE || (instr.argCount() > 0 && instr.arg(0).bits() == Long.SIZE);
    }

    /** What the model's tables give for an entry on the vector unit. */
    public Cost vectorCost(int entry, InstructionSet instructions) {
        Op op = ops[entry];
        if (op == Op.OPAQUE && instrs[entry].detail() instanceof Intrinsic intrinsic) {
            if (intrinsic.name().contains("RayQueryProceed")) {
                return instructions.sequence(Sequence.RAY_QUERY_STEP);
            }
            if (intrinsic.name().contains("TraceRay") || intrinsic.name().contains("ExecuteCallable")) {
                return instructions.sequence(Sequence.TRACE_RAY);
            }
        }
        return instructions.vector(op, isWide(entry));
    }

    /** For a marker, that of its construct. */
    public Origin origin(int entry) {
        if (kinds[entry] == EntryKind.INSTR) {
            return instrs[entry].origin();
        }
        return owners[entry] == ENTRY ? Origin.UNKNOWN : origins[owners[entry]];
    }

    /** Leaves an entry that has no effect, reads nothing and is never selected. A phi keeps its place among the others. */
    public void erase(int entry) {
        kinds[entry] = EntryKind.INSTR;
        ops[entry] = ops[entry] == Op.PHI ? Op.PHI : Op.UNDEF;
        to[entry] = from[entry];
    }

    /** Makes an entry a value that earlier code has left in a register. */
    public void give(int entry, boolean inVgpr) {
        ops[entry] = Op.OPAQUE_PURE;
        dropOperands(entry);
        given.set(entry);
        givenInVgprs.set(entry, inVgpr);
    }

    public boolean isGiven(int entry) {
        return ops[entry] == Op.OPAQUE_PURE && given.get(entry);
    }

    public boolean isGivenInVgpr(int entry) {
        return givenInVgprs.get(entry);
    }

    public void setInvariant(boolean[] entries) {
        invariant = entries;
    }

    /** Whether it must round as the source has it, apart from whatever one source operation leaves open. */
    public boolean isInvariant(int entry) {
        return entry < invariant.length && invariant[entry];
    }

    public boolean isOutputStore(int entry) {
        return ops[entry] == Op.STORE && space(entry) == Space.OUTPUT;
    }

    public long imm(int entry) {
        return instrs[entry].imm();
    }

    public Space space(int access) {
        return instrs[access].resource().space();
    }

    /** The first of the phis that an edge's operands go to. */
    public int landing(int edge) {
        int owner = owners[edge];
        return switch (kinds[edge]) {
            case LOOP, END_LOOP -> owner + 1;
            case LATCH, CONTINUE -> middles[owner] + 1;
            default -> ends[owner] + 1;
        };
    }

    /** The marker that ends a region. */
    public int closerOf(int region) {
        if (region == ENTRY) {
            return size;
        }
        int owner = owners[region];
        return region == owner && middles[owner] != 0 ? middles[owner] : ends[owner];
    }

    /** The byte address of an access, less any dynamic part. */
    public long constantAddress(int access) {
        int offset = operand(access, 1);
        return imm(access) + (isConstant(offset) ? imm(offset) : 0);
    }

    /** Whether it reads an input from the stage before at a fixed place, and so gives the same wherever it stands. */
    public boolean isFixedInput(int entry) {
        return ops[entry] == Op.LOAD && isFixedInput(instrs[entry]);
    }

    static boolean isFixedInput(Instr load) {
        return load.op() == Op.LOAD
                && load.resource().space() == Space.INPUT
                && load.resource().builtIn() == Resource.NONE
                && load.arg(0).isConstant()
                && load.arg(1).isConstant();
    }

    /** Whether the region that this marker closes ends in a jump. */
    public boolean followsJump(int marker) {
        return kinds[marker - 1] == EntryKind.BREAK || kinds[marker - 1] == EntryKind.CONTINUE;
    }
}
