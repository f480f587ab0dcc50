package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/** SPIR-V's core arithmetic, comparisons and conversions, one component at a time. */
final class AluReader {
    private static final int FINE = 1;

    private final Translation reading;
    private final Emitter emitter;
    private final Decorations decorations;
    private final LinearAlgebra algebra;

    AluReader(Translation reading, Emitter emitter, Decorations decorations) {
        this.reading = reading;
        this.decorations = decorations;
        this.emitter = emitter;
        this.algebra = new LinearAlgebra(emitter);
    }

    /** Returns false for an opcode that is not of this kind. */
    boolean read(Instruction in) {
        int opcode = in.opcode();
        boolean inRange = (opcode >= SpvOpConvertFToU && opcode <= SpvOpFwidthCoarse) || opcode == SpvOpFmaKHR;
        if (!inRange && opcode != SpvOpTranspose) {
            return false;
        }
        Type type = reading.types.get(in.operand(0));
        Instr[] first = reading.composites.vector(in);
        boolean encoded = type.scalarKind() == Type.Kind.ENCODED_FLOAT
                || reading.values.type(in.operand(2)).scalarKind() == Type.Kind.ENCODED_FLOAT;
        if (encoded && opcode != SpvOpBitcast) {
            reading.opaque.read(in, Op.OPAQUE_PURE, "=");
            return true;
        }
        Instr[] row = acrossComponents(in, type, first);
        if (row == null) {
            row = new Instr[first.length];
            boolean field = opcode >= SpvOpBitFieldInsert && opcode <= SpvOpBitFieldUExtract;
            int vectors = in.count() - (field ? 4 : 2);
            Instr[] second = vectors > 1 ? reading.values.row(in, 3, row.length) : first;
            Instr[] third = vectors > 2 ? reading.values.row(in, 4, row.length) : first;
            for (int i = 0; i < row.length; i++) {
                row[i] = component(in, Math.max(type.bits, 1), first[i], second[i], third[i]);
            }
        }
        reading.values.define(in, row);
        return true;
    }

    private Instr @Nullable [] acrossComponents(Instruction in, Type type, Instr[] a) {
        Values values = reading.values;
        return switch (in.opcode()) {
            case SpvOpBitcast -> emitter.reinterpret(a, type.bits);
            case SpvOpDot -> new Instr[] {algebra.dot(a, values.row(in, 3, a.length))};
            case SpvOpVectorTimesScalar, SpvOpMatrixTimesScalar -> {
                Op multiply = values.type(in.operand(3)).kind == Type.Kind.INT ? Op.IMUL : Op.FMUL;
                yield algebra.scale(multiply, a, values.scalar(in, 3));
            }
            case SpvOpVectorTimesMatrix -> multiply(in, a, a.length);
            case SpvOpMatrixTimesVector, SpvOpMatrixTimesMatrix -> multiply(in, a, columns(in));
            case SpvOpOuterProduct -> multiply(in, a, 1);
            case SpvOpTranspose -> LinearAlgebra.transpose(a, columns(in));
            case SpvOpAny, SpvOpAll -> {
                Instr joined = a[0];
                for (int i = 1; i < a.length; i++) {
                    joined = emitter.alu(in.opcode() == SpvOpAny ? Op.IOR : Op.IAND, joined, a[i]);
                }
                yield new Instr[] {joined};
            }
            case SpvOpIAddCarry, SpvOpISubBorrow, SpvOpUMulExtended, SpvOpSMulExtended ->
                extended(in.opcode(), a, values.row(in, 3, a.length));
            default -> null;
        };
    }

    private int columns(Instruction in) {
        Type matrix = reading.values.type(in.operand(2));
        if (matrix.kind != Type.Kind.MATRIX) {
            throw in.invalid("needs a matrix");
        }
        return matrix.length;
    }

    private Instr[] multiply(Instruction in, Instr[] left, int inner) {
        Instr[] right = reading.values.row(in.operand(3));
        if (right.length % inner != 0 || left.length > 16 || right.length > 16) {
            throw in.invalid("has types that do not agree");
        }
        return algebra.multiply(left, right, inner);
    }

    /** The low parts of the results, then the carries, borrows or high parts. */
    private Instr[] extended(int opcode, Instr[] a, Instr[] b) {
        Instr[] row = new Instr[2 * a.length];
        for (int i = 0; i < a.length; i++) {
            Op low = opcode == SpvOpIAddCarry ? Op.IADD : opcode == SpvOpISubBorrow ? Op.ISUB : Op.IMUL;
            row[i] = emitter.alu(low, a[i], b[i]);
            row[a.length + i] = switch (opcode) {
                case SpvOpIAddCarry -> emitter.convert(Op.B2I, a[i].bits(), emitter.alu(Op.ULT, row[i], a[i]));
                case SpvOpISubBorrow -> emitter.convert(Op.B2I, a[i].bits(), emitter.alu(Op.ULT, a[i], b[i]));
                default -> emitter.alu(opcode == SpvOpUMulExtended ? Op.UMUL_HIGH : Op.IMUL_HIGH, a[i], b[i]);
            };
        }
        return row;
    }

    private Instr component(Instruction in, int bits, Instr a, Instr b, Instr c) {
        Emitter e = emitter;
        return switch (in.opcode()) {
            case SpvOpFAdd -> e.add(a, b);
            case SpvOpFSub -> e.sub(a, b);
            case SpvOpFMul -> e.mul(a, b);
            case SpvOpFDiv -> e.div(a, b);
            case SpvOpFNegate -> e.alu(Op.FNEG, a);
            case SpvOpFRem -> e.sub(a, e.mul(b, e.alu(Op.FTRUNC, e.div(a, b))));
            case SpvOpFMod -> e.sub(a, e.mul(b, e.alu(Op.FFLOOR, e.div(a, b))));
            case SpvOpFmaKHR -> e.alu(Op.FFMA, a, b, c);
            case SpvOpSNegate -> e.alu(Op.INEG, a);
            case SpvOpIAdd -> {
                boolean noWrap = decorations.has(in.operand(1), SpvDecorationNoUnsignedWrap);
                yield Emitter.flagged(e.alu(Op.IADD, a, b), noWrap ? Instr.NO_UNSIGNED_WRAP : 0);
            }
            case SpvOpISub -> e.alu(Op.ISUB, a, b);
            case SpvOpIMul -> e.alu(Op.IMUL, a, b);
            case SpvOpUDiv -> e.alu(Op.UDIV, a, b);
            case SpvOpSDiv -> e.alu(Op.IDIV, a, b);
            case SpvOpUMod -> e.alu(Op.UMOD, a, b);
            case SpvOpSRem -> e.alu(Op.IREM, a, b);
            case SpvOpSMod -> e.alu(Op.IMOD, a, b);
            case SpvOpShiftLeftLogical -> e.alu(Op.ISHL, a, e.resize(b, 32, false));
            case SpvOpShiftRightLogical -> e.alu(Op.USHR, a, e.resize(b, 32, false));
            case SpvOpShiftRightArithmetic -> e.alu(Op.ISHR, a, e.resize(b, 32, false));
            case SpvOpBitwiseAnd, SpvOpLogicalAnd -> e.alu(Op.IAND, a, b);
            case SpvOpBitwiseOr, SpvOpLogicalOr -> e.alu(Op.IOR, a, b);
            case SpvOpBitwiseXor -> e.alu(Op.IXOR, a, b);
            case SpvOpNot, SpvOpLogicalNot -> e.not(a);
            case SpvOpBitReverse -> e.alu(Op.BIT_REVERSE, a);
            case SpvOpBitCount -> e.resize(e.alu(Op.BIT_COUNT, a), bits, false);
            case SpvOpBitFieldUExtract -> e.alu(Op.UBFE, a, reading.values.word(in, 3), reading.values.word(in, 4));
            case SpvOpBitFieldSExtract -> e.alu(Op.IBFE, a, reading.values.word(in, 3), reading.values.word(in, 4));
            case SpvOpBitFieldInsert -> {
                Instr offset = reading.values.word(in, 4);
                Instr mask = e.convert(Op.BFM, a.bits(), reading.values.word(in, 5), offset);
                yield e.alu(Op.BIT_SELECT, mask, e.alu(Op.ISHL, b, offset), a);
            }
            case SpvOpConvertFToU -> e.convert(Op.F2U, bits, a);
            case SpvOpConvertFToS -> e.convert(Op.F2I, bits, a);
            case SpvOpConvertSToF -> e.convert(Op.I2F, bits, a);
            case SpvOpConvertUToF -> e.convert(Op.U2F, bits, a);
            case SpvOpUConvert, SpvOpConvertPtrToU, SpvOpConvertUToPtr -> e.resize(a, bits, false);
            case SpvOpSConvert -> e.resize(a, bits, true);
            case SpvOpFConvert -> a.bits() == bits ? a : e.convert(Op.F2F, bits, a);
            case SpvOpQuantizeToF16 -> quantize(a);
            case SpvOpDPdx, SpvOpDPdxCoarse -> derivative(Op.DDX, a, 0);
            case SpvOpDPdy, SpvOpDPdyCoarse -> derivative(Op.DDY, a, 0);
            case SpvOpDPdxFine -> derivative(Op.DDX, a, FINE);
            case SpvOpDPdyFine -> derivative(Op.DDY, a, FINE);
            case SpvOpFwidth, SpvOpFwidthCoarse, SpvOpFwidthFine -> {
                int fineness = in.opcode() == SpvOpFwidthFine ? FINE : 0;
                Instr across = e.alu(Op.FABS, derivative(Op.DDX, a, fineness));
                yield e.add(across, e.alu(Op.FABS, derivative(Op.DDY, a, fineness)));
            }
            default -> comparison(in, a, b);
        };
    }

    private Instr comparison(Instruction in, Instr a, Instr b) {
        Emitter e = emitter;
        return switch (in.opcode()) {
            case SpvOpIEqual, SpvOpLogicalEqual -> e.alu(Op.IEQ, a, b);
            case SpvOpINotEqual, SpvOpLogicalNotEqual -> e.alu(Op.INE, a, b);
            case SpvOpULessThan -> e.alu(Op.ULT, a, b);
            case SpvOpUGreaterThan -> e.alu(Op.ULT, b, a);
            case SpvOpUGreaterThanEqual -> e.alu(Op.UGE, a, b);
            case SpvOpULessThanEqual -> e.alu(Op.UGE, b, a);
            case SpvOpSLessThan -> e.alu(Op.ILT, a, b);
            case SpvOpSGreaterThan -> e.alu(Op.ILT, b, a);
            case SpvOpSGreaterThanEqual -> e.alu(Op.IGE, a, b);
            case SpvOpSLessThanEqual -> e.alu(Op.IGE, b, a);
            case SpvOpFOrdEqual -> e.alu(Op.FEQ, a, b);
            case SpvOpFUnordNotEqual -> e.alu(Op.FNEU, a, b);
            case SpvOpFOrdLessThan -> e.alu(Op.FLT, a, b);
            case SpvOpFOrdGreaterThan -> e.alu(Op.FLT, b, a);
            case SpvOpFOrdGreaterThanEqual -> e.alu(Op.FGE, a, b);
            case SpvOpFOrdLessThanEqual -> e.alu(Op.FGE, b, a);
            case SpvOpFUnordLessThan -> e.not(e.alu(Op.FGE, a, b));
            case SpvOpFUnordGreaterThan -> e.not(e.alu(Op.FGE, b, a));
            case SpvOpFUnordGreaterThanEqual -> e.not(e.alu(Op.FLT, a, b));
            case SpvOpFUnordLessThanEqual -> e.not(e.alu(Op.FLT, b, a));
            case SpvOpFOrdNotEqual -> lessOrGreater(a, b);
            case SpvOpFUnordEqual -> e.not(lessOrGreater(a, b));
            case SpvOpIsNan -> exact(e.alu(Op.FNEU, a, a));
            case SpvOpIsInf -> exact(e.alu(Op.FEQ, e.alu(Op.FABS, a), e.real(Double.POSITIVE_INFINITY, a)));
            default -> throw in.unsupported();
        };
    }

    private Instr lessOrGreater(Instr a, Instr b) {
        return emitter.alu(Op.IOR, emitter.alu(Op.FLT, a, b), emitter.alu(Op.FLT, b, a));
    }

    /** A test for a NaN or an infinity must survive the rules that assume there are none. */
    private static Instr exact(Instr test) {
        return Emitter.flagged(test, Instr.EXACT);
    }

    /** What is too small to be a normal half becomes zero. */
    private Instr quantize(Instr value) {
        Instr rounded = emitter.convert(Op.F2F, value.bits(), exact(emitter.convert(Op.F2F, 16, value)));
        Instr tiny = emitter.alu(Op.FLT, emitter.alu(Op.FABS, value), emitter.real(0x1p-14, value));
        return emitter.select(tiny, emitter.real(0, value), rounded);
    }

    private Instr derivative(Op op, Instr value, int fineness) {
        return emitter.builder.emit(op, value.bits(), value).setImm(fineness);
    }
}
