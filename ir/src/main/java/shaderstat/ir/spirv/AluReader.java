package shaderstat.ir.spirv;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/** SPIR-V's core arithmetic, comparisons and conversions, one component at a time. */
final class AluReader {
    private static final int FINE = 1;

    private final Translation reading;
    private final Emitter emitter;
    private final LinearAlgebra algebra;

    AluReader(Translation reading, Emitter emitter) {
        this.reading = reading;
        this.emitter = emitter;
        this.algebra = new LinearAlgebra(emitter);
    }

    /** Returns false for an opcode that is not of this kind. */
    boolean read(Instruction in) {
        int opcode = in.opcode();
        boolean inRange = (opcode >= Spv.CONVERT_F_TO_U && opcode <= Spv.FWIDTH_COARSE) || opcode == Spv.FMA_KHR;
        if (!inRange && opcode != Spv.TRANSPOSE) {
            return false;
        }
        Type type = reading.types.get(in.operand(0));
        Instr[] first = reading.composites.vector(in);
        boolean encoded = type.scalarKind() == Type.Kind.ENCODED_FLOAT
                || reading.values.type(in.operand(2)).scalarKind() == Type.Kind.ENCODED_FLOAT;
        if (encoded && opcode != Spv.BITCAST) {
            reading.opaque.read(in, Op.OPAQUE_PURE, "=");
            return true;
        }
        Instr[] row = acrossComponents(in, type, first);
        if (row == null) {
            row = new Instr[first.length];
            boolean field = opcode >= Spv.BIT_FIELD_INSERT && opcode <= Spv.BIT_FIELD_U_EXTRACT;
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
            case Spv.BITCAST -> emitter.reinterpret(a, type.bits);
            case Spv.DOT -> new Instr[] {algebra.dot(a, values.row(in, 3, a.length))};
            case Spv.VECTOR_TIMES_SCALAR, Spv.MATRIX_TIMES_SCALAR -> {
                Op multiply = values.type(in.operand(3)).kind == Type.Kind.INT ? Op.IMUL : Op.FMUL;
                yield algebra.scale(multiply, a, values.scalar(in, 3));
            }
            case Spv.VECTOR_TIMES_MATRIX -> multiply(in, a, a.length);
            case Spv.MATRIX_TIMES_VECTOR, Spv.MATRIX_TIMES_MATRIX -> multiply(in, a, columns(in));
            case Spv.OUTER_PRODUCT -> multiply(in, a, 1);
            case Spv.TRANSPOSE -> LinearAlgebra.transpose(a, columns(in));
            case Spv.ANY, Spv.ALL -> {
                Instr joined = a[0];
                for (int i = 1; i < a.length; i++) {
                    joined = emitter.alu(in.opcode() == Spv.ANY ? Op.IOR : Op.IAND, joined, a[i]);
                }
                yield new Instr[] {joined};
            }
            case Spv.I_ADD_CARRY, Spv.I_SUB_BORROW, Spv.U_MUL_EXTENDED, Spv.S_MUL_EXTENDED ->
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
            Op low = opcode == Spv.I_ADD_CARRY ? Op.IADD : opcode == Spv.I_SUB_BORROW ? Op.ISUB : Op.IMUL;
            row[i] = emitter.alu(low, a[i], b[i]);
            row[a.length + i] = switch (opcode) {
                case Spv.I_ADD_CARRY -> emitter.convert(Op.B2I, a[i].bits(), emitter.alu(Op.ULT, row[i], a[i]));
                case Spv.I_SUB_BORROW -> emitter.convert(Op.B2I, a[i].bits(), emitter.alu(Op.ULT, a[i], b[i]));
                default -> emitter.alu(opcode == Spv.U_MUL_EXTENDED ? Op.UMUL_HIGH : Op.IMUL_HIGH, a[i], b[i]);
            };
        }
        return row;
    }

    private Instr component(Instruction in, int bits, Instr a, Instr b, Instr c) {
        Emitter e = emitter;
        return switch (in.opcode()) {
            case Spv.F_ADD -> e.add(a, b);
            case Spv.F_SUB -> e.sub(a, b);
            case Spv.F_MUL -> e.mul(a, b);
            case Spv.F_DIV -> e.div(a, b);
            case Spv.F_NEGATE -> e.alu(Op.FNEG, a);
            case Spv.F_REM -> e.sub(a, e.mul(b, e.alu(Op.FTRUNC, e.div(a, b))));
            case Spv.F_MOD -> e.sub(a, e.mul(b, e.alu(Op.FFLOOR, e.div(a, b))));
            case Spv.FMA_KHR -> e.alu(Op.FFMA, a, b, c);
            case Spv.S_NEGATE -> e.alu(Op.INEG, a);
            case Spv.I_ADD -> e.alu(Op.IADD, a, b);
            case Spv.I_SUB -> e.alu(Op.ISUB, a, b);
            case Spv.I_MUL -> e.alu(Op.IMUL, a, b);
            case Spv.U_DIV -> e.alu(Op.UDIV, a, b);
            case Spv.S_DIV -> e.alu(Op.IDIV, a, b);
            case Spv.U_MOD -> e.alu(Op.UMOD, a, b);
            case Spv.S_REM -> e.alu(Op.IREM, a, b);
            case Spv.S_MOD -> e.alu(Op.IMOD, a, b);
            case Spv.SHIFT_LEFT_LOGICAL -> e.alu(Op.ISHL, a, e.resize(b, 32, false));
            case Spv.SHIFT_RIGHT_LOGICAL -> e.alu(Op.USHR, a, e.resize(b, 32, false));
            case Spv.SHIFT_RIGHT_ARITHMETIC -> e.alu(Op.ISHR, a, e.resize(b, 32, false));
            case Spv.BITWISE_AND, Spv.LOGICAL_AND -> e.alu(Op.IAND, a, b);
            case Spv.BITWISE_OR, Spv.LOGICAL_OR -> e.alu(Op.IOR, a, b);
            case Spv.BITWISE_XOR -> e.alu(Op.IXOR, a, b);
            case Spv.NOT, Spv.LOGICAL_NOT -> e.not(a);
            case Spv.BIT_REVERSE -> e.alu(Op.BIT_REVERSE, a);
            case Spv.BIT_COUNT -> e.resize(e.alu(Op.BIT_COUNT, a), bits, false);
            case Spv.BIT_FIELD_U_EXTRACT -> e.alu(Op.UBFE, a, reading.values.word(in, 3), reading.values.word(in, 4));
            case Spv.BIT_FIELD_S_EXTRACT -> e.alu(Op.IBFE, a, reading.values.word(in, 3), reading.values.word(in, 4));
            case Spv.BIT_FIELD_INSERT -> {
                Instr offset = reading.values.word(in, 4);
                Instr mask = e.convert(Op.BFM, a.bits(), reading.values.word(in, 5), offset);
                yield e.alu(Op.BIT_SELECT, mask, e.alu(Op.ISHL, b, offset), a);
            }
            case Spv.CONVERT_F_TO_U -> e.convert(Op.F2U, bits, a);
            case Spv.CONVERT_F_TO_S -> e.convert(Op.F2I, bits, a);
            case Spv.CONVERT_S_TO_F -> e.convert(Op.I2F, bits, a);
            case Spv.CONVERT_U_TO_F -> e.convert(Op.U2F, bits, a);
            case Spv.U_CONVERT, Spv.CONVERT_PTR_TO_U, Spv.CONVERT_U_TO_PTR -> e.resize(a, bits, false);
            case Spv.S_CONVERT -> e.resize(a, bits, true);
            case Spv.F_CONVERT -> a.bits() == bits ? a : e.convert(Op.F2F, bits, a);
            case Spv.QUANTIZE_TO_F16 -> quantize(a);
            case Spv.D_PDX, Spv.D_PDX_COARSE -> derivative(Op.DDX, a, 0);
            case Spv.D_PDY, Spv.D_PDY_COARSE -> derivative(Op.DDY, a, 0);
            case Spv.D_PDX_FINE -> derivative(Op.DDX, a, FINE);
            case Spv.D_PDY_FINE -> derivative(Op.DDY, a, FINE);
            case Spv.FWIDTH, Spv.FWIDTH_COARSE, Spv.FWIDTH_FINE -> {
                int fineness = in.opcode() == Spv.FWIDTH_FINE ? FINE : 0;
                Instr across = e.alu(Op.FABS, derivative(Op.DDX, a, fineness));
                yield e.add(across, e.alu(Op.FABS, derivative(Op.DDY, a, fineness)));
            }
            default -> comparison(in, a, b);
        };
    }

    private Instr comparison(Instruction in, Instr a, Instr b) {
        Emitter e = emitter;
        return switch (in.opcode()) {
            case Spv.I_EQUAL, Spv.LOGICAL_EQUAL -> e.alu(Op.IEQ, a, b);
            case Spv.I_NOT_EQUAL, Spv.LOGICAL_NOT_EQUAL -> e.alu(Op.INE, a, b);
            case Spv.U_LESS_THAN -> e.alu(Op.ULT, a, b);
            case Spv.U_GREATER_THAN -> e.alu(Op.ULT, b, a);
            case Spv.U_GREATER_THAN_EQUAL -> e.alu(Op.UGE, a, b);
            case Spv.U_LESS_THAN_EQUAL -> e.alu(Op.UGE, b, a);
            case Spv.S_LESS_THAN -> e.alu(Op.ILT, a, b);
            case Spv.S_GREATER_THAN -> e.alu(Op.ILT, b, a);
            case Spv.S_GREATER_THAN_EQUAL -> e.alu(Op.IGE, a, b);
            case Spv.S_LESS_THAN_EQUAL -> e.alu(Op.IGE, b, a);
            case Spv.F_ORD_EQUAL -> e.alu(Op.FEQ, a, b);
            case Spv.F_UNORD_NOT_EQUAL -> e.alu(Op.FNEU, a, b);
            case Spv.F_ORD_LESS_THAN -> e.alu(Op.FLT, a, b);
            case Spv.F_ORD_GREATER_THAN -> e.alu(Op.FLT, b, a);
            case Spv.F_ORD_GREATER_THAN_EQUAL -> e.alu(Op.FGE, a, b);
            case Spv.F_ORD_LESS_THAN_EQUAL -> e.alu(Op.FGE, b, a);
            case Spv.F_UNORD_LESS_THAN -> e.not(e.alu(Op.FGE, a, b));
            case Spv.F_UNORD_GREATER_THAN -> e.not(e.alu(Op.FGE, b, a));
            case Spv.F_UNORD_GREATER_THAN_EQUAL -> e.not(e.alu(Op.FLT, a, b));
            case Spv.F_UNORD_LESS_THAN_EQUAL -> e.not(e.alu(Op.FLT, b, a));
            case Spv.F_ORD_NOT_EQUAL -> lessOrGreater(a, b);
            case Spv.F_UNORD_EQUAL -> e.not(lessOrGreater(a, b));
            case Spv.IS_NAN -> exact(e.alu(Op.FNEU, a, a));
            case Spv.IS_INF -> exact(e.alu(Op.FEQ, e.alu(Op.FABS, a), e.real(Double.POSITIVE_INFINITY, a)));
            default -> throw in.unsupported();
        };
    }

    private Instr lessOrGreater(Instr a, Instr b) {
        return emitter.alu(Op.IOR, emitter.alu(Op.FLT, a, b), emitter.alu(Op.FLT, b, a));
    }

    /** A test for a NaN or an infinity must survive the rules that assume there are none. */
    private static Instr exact(Instr test) {
        return test.isConstant() ? test : test.setFlags(Instr.EXACT);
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
