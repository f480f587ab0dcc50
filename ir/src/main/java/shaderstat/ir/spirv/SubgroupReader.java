package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;

/** Subgroup operations. A ballot is four words in SPIR-V and one 64-bit mask here. */
final class SubgroupReader {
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
        boolean arithmetic = opcode >= SpvOpGroupNonUniformIAdd && opcode <= SpvOpGroupNonUniformLogicalXor;
        if (arithmetic && in.operand(3) > SpvGroupOperationClusteredReduce) {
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
        int first = in.opcode() > SpvOpGroupNonUniformQuadSwap ? 2 : 3;
        return switch (in.opcode()) {
            case SpvOpGroupNonUniformElect -> one(emitter.builder.emit(Op.ELECT, 1));
            case SpvOpGroupNonUniformAll, SpvOpSubgroupAllKHR -> one(across(Op.VOTE_ALL, values.condition(in, first)));
            case SpvOpGroupNonUniformAny, SpvOpSubgroupAnyKHR -> one(across(Op.VOTE_ANY, values.condition(in, first)));
            case SpvOpGroupNonUniformAllEqual, SpvOpSubgroupAllEqualKHR -> one(allEqual(in.operand(first)));
            case SpvOpGroupNonUniformBroadcastFirst, SpvOpSubgroupFirstInvocationKHR ->
                each(in, first, Op.READ_FIRST, null);
            case SpvOpGroupNonUniformBroadcast, SpvOpSubgroupReadInvocationKHR ->
                each(in, first, Op.READ_LANE, values.word(in, first + 1));
            case SpvOpGroupNonUniformBallot, SpvOpSubgroupBallotKHR -> {
                Instr[] words =
                        emitter.reinterpret(one(emitter.builder.emit(Op.BALLOT, 64, values.condition(in, first))), 32);
                yield new Instr[] {words[0], words[1], emitter.zero, emitter.zero};
            }
            case SpvOpGroupNonUniformInverseBallot -> one(bit(mask(in, 3), lane()));
            case SpvOpGroupNonUniformBallotBitExtract -> one(bit(mask(in, 3), values.word(in, 4)));
            case SpvOpGroupNonUniformBallotBitCount -> one(countBits(in));
            case SpvOpGroupNonUniformBallotFindLSB -> one(emitter.alu(Op.FIND_LSB, mask(in, 3)));
            case SpvOpGroupNonUniformBallotFindMSB -> one(emitter.alu(Op.UFIND_MSB, mask(in, 3)));
            case SpvOpGroupNonUniformShuffle -> each(in, 3, Op.SHUFFLE, values.word(in, 4));
            case SpvOpGroupNonUniformShuffleXor -> shuffle(in, Op.IXOR, lane(), values.word(in, 4));
            case SpvOpGroupNonUniformShuffleUp -> shuffle(in, Op.ISUB, lane(), values.word(in, 4));
            case SpvOpGroupNonUniformShuffleDown -> shuffle(in, Op.IADD, lane(), values.word(in, 4));
            case SpvOpGroupNonUniformQuadBroadcast ->
                shuffle(in, Op.IOR, emitter.alu(Op.IAND, lane(), emitter.int32(~3)), values.word(in, 4));
            case SpvOpGroupNonUniformQuadSwap ->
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
                .setDetail(Resource.systemValue(SpvBuiltInSubgroupLocalInvocationId))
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
        if (in.operand(3) != SpvGroupOperationReduce) {
            Instr lanes = emitter.alu(
                    Op.IADD, lane(), emitter.int32(in.operand(3) == SpvGroupOperationInclusiveScan ? 1 : 0));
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
                    case SpvGroupOperationReduce, SpvGroupOperationClusteredReduce -> Op.REDUCE;
                    case SpvGroupOperationInclusiveScan -> Op.INCLUSIVE_SCAN;
                    case SpvGroupOperationExclusiveScan -> Op.EXCLUSIVE_SCAN;
                    default -> throw in.unsupported("with group operation " + operation);
                };
        long cluster = operation == SpvGroupOperationClusteredReduce ? reading.values.constant(in.operand(5)) : 0;
        Instr[] row = each(in, 4, op, null);
        for (Instr part : row) {
            part.setCombiner(COMBINERS[in.opcode() - SpvOpGroupNonUniformIAdd]).setImm(cluster);
        }
        return row;
    }
}
