package shaderstat.passes.measure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;

/**
 * A shader laid out flat, in which an entry's position is its name. Measuring rewrites this and never the shader.
 *
 * <p>A phi has no operands here: the marker of each edge reads them instead. So every operand stands before its user,
 * and one walk in either direction sees a whole dataflow fact. Constants are entries too, from their first use on.
 */
final class Listing {
    static final int ENTRY = 0;

    int size;
    Kind[] kinds;

    /** {@link Op#OPAQUE} for a marker, which like that opcode is never dropped or moved. */
    Op[] ops;

    /** Unset for markers. */
    Instr[] instrs;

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

    /** In the order of their markers. */
    final List<Loop> loops = new ArrayList<>();

    int irInstrs;

    Listing(int capacity) {
        kinds = new Kind[capacity];
        ops = new Op[capacity];
        instrs = new Instr[capacity];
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
    int add(Kind kind, Op op, int region, int firstOperand) {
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
        bits = Arrays.copyOf(bits, capacity);
        regions = Arrays.copyOf(regions, capacity);
        owners = Arrays.copyOf(owners, capacity);
        middles = Arrays.copyOf(middles, capacity);
        ends = Arrays.copyOf(ends, capacity);
        from = Arrays.copyOf(from, capacity);
        to = Arrays.copyOf(to, capacity);
    }

    void appendOperand(int value) {
        if (operandCount == operands.length) {
            operands = Arrays.copyOf(operands, operandCount * 2);
        }
        operands[operandCount++] = value;
    }

    int operand(int entry, int index) {
        return operands[from[entry] + index];
    }

    int arity(int entry) {
        return to[entry] - from[entry];
    }

    boolean isConstant(int entry) {
        return ops[entry] == Op.CONST;
    }

    /** Whether it is a constant or undefined, and so takes no register. */
    boolean isFloating(int entry) {
        return ops[entry] == Op.CONST || ops[entry] == Op.UNDEF;
    }

    /** Whether an instruction makes or reads 64 bits, going by its operands as the shader has them. */
    boolean isWide(int entry) {
        Instr instr = instrs[entry];
        return bits[entry] == Long.SIZE || (instr.argCount() > 0 && instr.arg(0).bits() == Long.SIZE);
    }

    long imm(int entry) {
        return instrs[entry].imm();
    }

    Space space(int access) {
        return instrs[access].resource().space();
    }

    /** The first of the phis that an edge's operands go to. */
    int landing(int edge) {
        int owner = owners[edge];
        return switch (kinds[edge]) {
            case LOOP, END_LOOP -> owner + 1;
            case LATCH, CONTINUE -> middles[owner] + 1;
            default -> ends[owner] + 1;
        };
    }

    /** The region of the code that follows a marker. */
    int regionAfter(int marker) {
        return switch (kinds[marker]) {
            case IF, ELSE, LOOP, LATCH -> marker;
            default -> regions[marker];
        };
    }

    /** The marker that ends a region. */
    int closerOf(int region) {
        if (region == ENTRY) {
            return size;
        }
        int owner = owners[region];
        return region == owner && middles[owner] != 0 ? middles[owner] : ends[owner];
    }

    /** The byte address of an access, less any dynamic part. */
    long constantAddress(int access) {
        int offset = operand(access, 1);
        return imm(access) + (isConstant(offset) ? imm(offset) : 0);
    }

    /** Whether it reads an input from the stage before at a fixed place, and so gives the same wherever it stands. */
    boolean isFixedInput(int entry) {
        if (ops[entry] != Op.LOAD) {
            return false;
        }
        Instr load = instrs[entry];
        return load.resource().space() == Space.INPUT
                && load.resource().builtIn() == Resource.NONE
                && load.arg(0).isConstant()
                && load.arg(1).isConstant();
    }

    /** Whether the region that this marker closes ends in a jump. */
    boolean followsJump(int marker) {
        return kinds[marker - 1] == Kind.BREAK || kinds[marker - 1] == Kind.CONTINUE;
    }
}
