package shaderstat.ir.spirv;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;

/** Subgroup operations. A ballot is four words in SPIR-V and one 64-bit mask here. */
final class SubgroupReader {
    private static final int REDUCE = 0;
    private static final int INCLUSIVE_SCAN = 1;
    private static final int EXCLUSIVE_SCAN = 2;
    private static final int CLUSTERED_REDUCE = 3;

    /** The arithmetic of the opcodes from {@code OpGroupNonUniformIAdd} on. */
    private static final Op[] COMBINERS = {
        Op.IADD, Op.FADD, Op.IMUL, Op.FMUL, Op.IMIN, Op.UMIN, Op.FMIN, Op.IMAX, Op.UMAX, Op.FMAX, Op.IAND, Op.IOR,
        Op.IXOR, Op.IAND, Op.IOR, Op.IXOR
    };

    private final Translation reading;
    private final Emitter emitter;

    SubgroupReader(Translation reading, Emitter emitter) {
        this.reading = reading;
        this.emitter = emitter;
    }

    /** Returns false for an opcode that is not of this kind. */
    boolean read(Instruction in) {
        int opcode = in.opcode();
        boolean arithmetic = opcode >= Spv.GROUP_NON_UNIFORM_I_ADD && opcode <= Spv.GROUP_NON_UNIFORM_LOGICAL_XOR;
        if (arithmetic && in.operand(3) > CLUSTERED_REDUCE) {
            // The partitioned operations, which work on the lanes of a mask.
            reading.opaque.read(in, Op.OPAQUE_READ, "=il");
            return true;
        }
        Instr[] row = arithmetic ? combine(in) : other(in);
        if (row != null) {
            reading.values.define(in, row);
        }
        return row != null;
    }

    private Instr @Nullable [] other(Instruction in) {
        Values values = reading.values;
        // The extension that came before the core operations has no scope operand.
        int first = in.opcode() > Spv.GROUP_NON_UNIFORM_QUAD_SWAP ? 2 : 3;
        return switch (in.opcode()) {
            case Spv.GROUP_NON_UNIFORM_ELECT -> one(emitter.builder.emit(Op.ELECT, 1));
            case Spv.GROUP_NON_UNIFORM_ALL, Spv.SUBGROUP_ALL_KHR ->
                one(across(Op.VOTE_ALL, values.condition(in, first)));
            case Spv.GROUP_NON_UNIFORM_ANY, Spv.SUBGROUP_ANY_KHR ->
                one(across(Op.VOTE_ANY, values.condition(in, first)));
            case Spv.GROUP_NON_UNIFORM_ALL_EQUAL, Spv.SUBGROUP_ALL_EQUAL_KHR -> one(allEqual(in.operand(first)));
            case Spv.GROUP_NON_UNIFORM_BROADCAST_FIRST, Spv.SUBGROUP_FIRST_INVOCATION_KHR ->
                each(in, first, Op.READ_FIRST, null);
            case Spv.GROUP_NON_UNIFORM_BROADCAST, Spv.SUBGROUP_READ_INVOCATION_KHR ->
                each(in, first, Op.READ_LANE, values.word(in, first + 1));
            case Spv.GROUP_NON_UNIFORM_BALLOT, Spv.SUBGROUP_BALLOT_KHR -> {
                Instr[] words =
                        emitter.reinterpret(one(emitter.builder.emit(Op.BALLOT, 64, values.condition(in, first))), 32);
                yield new Instr[] {words[0], words[1], emitter.zero, emitter.zero};
            }
            case Spv.GROUP_NON_UNIFORM_INVERSE_BALLOT -> one(bit(mask(in, 3), lane()));
            case Spv.GROUP_NON_UNIFORM_BALLOT_BIT_EXTRACT -> one(bit(mask(in, 3), values.word(in, 4)));
            case Spv.GROUP_NON_UNIFORM_BALLOT_BIT_COUNT -> one(countBits(in));
            case Spv.GROUP_NON_UNIFORM_BALLOT_FIND_LSB -> one(emitter.alu(Op.FIND_LSB, mask(in, 3)));
            case Spv.GROUP_NON_UNIFORM_BALLOT_FIND_MSB -> one(emitter.alu(Op.UFIND_MSB, mask(in, 3)));
            case Spv.GROUP_NON_UNIFORM_SHUFFLE -> each(in, 3, Op.SHUFFLE, values.word(in, 4));
            case Spv.GROUP_NON_UNIFORM_SHUFFLE_XOR -> shuffle(in, Op.IXOR, lane(), values.word(in, 4));
            case Spv.GROUP_NON_UNIFORM_SHUFFLE_UP -> shuffle(in, Op.ISUB, lane(), values.word(in, 4));
            case Spv.GROUP_NON_UNIFORM_SHUFFLE_DOWN -> shuffle(in, Op.IADD, lane(), values.word(in, 4));
            case Spv.GROUP_NON_UNIFORM_QUAD_BROADCAST ->
                shuffle(in, Op.IOR, emitter.alu(Op.IAND, lane(), emitter.int32(~3)), values.word(in, 4));
            case Spv.GROUP_NON_UNIFORM_QUAD_SWAP ->
                shuffle(in, Op.IXOR, lane(), emitter.int32(values.constant(in.operand(4)) + 1));
            default -> null;
        };
    }

    private static Instr[] one(Instr value) {
        return new Instr[] {value};
    }

    private Instr across(Op op, Instr value) {
        return emitter.builder.emit(op, value.bits(), value);
    }

    private Instr[] each(Instruction in, int operand, Op op, @Nullable Instr lane) {
        Instr[] row = reading.values.row(in.operand(operand)).clone();
        for (int i = 0; i < row.length; i++) {
            row[i] = lane == null ? across(op, row[i]) : emitter.builder.emit(op, row[i].bits(), row[i], lane);
        }
        return row;
    }

    private Instr[] shuffle(Instruction in, Op op, Instr a, Instr b) {
        return each(in, 3, Op.SHUFFLE, emitter.alu(op, a, b));
    }

    private Instr lane() {
        return emitter.builder
                .emit(Op.LOAD, 32, emitter.zero, emitter.zero)
                .setDetail(Resource.systemValue(BuiltIn.SUBGROUP_LOCAL_INVOCATION_ID))
                .setFlags(Instr.READ_ONLY);
    }

    private Instr mask(Instruction in, int operand) {
        Instr[] words = reading.values.row(in, operand, 4);
        return emitter.reinterpret(new Instr[] {words[0], words[1]}, 64)[0];
    }

    private Instr bit(Instr mask, Instr lane) {
        Instr low = emitter.resize(emitter.alu(Op.USHR, mask, lane), 32, false);
        return emitter.alu(Op.INE, emitter.alu(Op.IAND, low, emitter.int32(1)), emitter.zero);
    }

    private Instr countBits(Instruction in) {
        Instr mask = mask(in, 4);
        if (in.operand(3) != REDUCE) {
            Instr lanes = emitter.alu(Op.IADD, lane(), emitter.int32(in.operand(3) == INCLUSIVE_SCAN ? 1 : 0));
            mask = emitter.alu(Op.IAND, mask, emitter.convert(Op.BFM, 64, lanes, emitter.zero));
        }
        return emitter.alu(Op.BIT_COUNT, mask);
    }

    private Instr allEqual(int id) {
        Op equal = reading.values.type(id).scalarKind() == Type.Kind.FLOAT ? Op.FEQ : Op.IEQ;
        Instr same = emitter.shader.bool(true);
        for (Instr part : reading.values.row(id)) {
            same = emitter.alu(Op.IAND, same, emitter.alu(equal, part, across(Op.READ_FIRST, part)));
        }
        return across(Op.VOTE_ALL, same);
    }

    private Instr[] combine(Instruction in) {
        int operation = in.operand(3);
        Op op =
                switch (operation) {
                    case REDUCE, CLUSTERED_REDUCE -> Op.REDUCE;
                    case INCLUSIVE_SCAN -> Op.INCLUSIVE_SCAN;
                    case EXCLUSIVE_SCAN -> Op.EXCLUSIVE_SCAN;
                    default -> throw in.unsupported("with group operation " + operation);
                };
        long cluster = operation == CLUSTERED_REDUCE ? reading.values.constant(in.operand(5)) : 0;
        Instr[] row = each(in, 4, op, null);
        for (Instr part : row) {
            part.setCombiner(COMBINERS[in.opcode() - Spv.GROUP_NON_UNIFORM_I_ADD])
                    .setImm(cluster);
        }
        return row;
    }
}
