package shaderstat.ir.spirv;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Space;

/** The GLSL.std.450 instructions, expanded into the operations that GPUs have. */
final class GlslReader {
    /** The operands of an extended instruction follow its type, result, set and number. */
    private static final int FIRST = 4;

    private static final double LN_2 = 0.6931471805599453;

    private final Translation reading;
    private final Emitter emitter;
    private final LinearAlgebra algebra;
    private final InverseTrigonometry inverse;

    GlslReader(Translation reading, Emitter emitter) {
        this.reading = reading;
        this.emitter = emitter;
        this.algebra = new LinearAlgebra(emitter);
        this.inverse = new InverseTrigonometry(emitter);
    }

    void read(Instruction in) {
        int function = in.operand(3);
        if (function >= Glsl.INTERPOLATE_AT_CENTROID && function <= Glsl.INTERPOLATE_AT_OFFSET) {
            reading.values.define(in, interpolate(in));
            return;
        }
        Instr[] first = reading.values.row(in.operand(FIRST));
        if (first.length == 0) {
            throw in.invalid("has an operand of the wrong type");
        }
        Instr[] row = acrossComponents(in, first);
        if (row == null) {
            row = new Instr[first.length];
            Instr[] second = in.count() > FIRST + 1 ? operand(in, 1, first) : first;
            Instr[] third = in.count() > FIRST + 2 ? operand(in, 2, first) : first;
            for (int i = 0; i < row.length; i++) {
                row[i] = component(in, first[i], second[i], third[i]);
            }
        }
        reading.values.define(in, row);
    }

    private Instr[] operand(Instruction in, int index, Instr[] like) {
        return reading.values.row(in, FIRST + index, like.length);
    }

    private Instr @Nullable [] acrossComponents(Instruction in, Instr[] a) {
        int function = in.operand(3);
        return switch (function) {
            case Glsl.LENGTH -> new Instr[] {algebra.length(a)};
            case Glsl.DISTANCE -> new Instr[] {algebra.length(algebra.subtract(a, operand(in, 1, a)))};
            case Glsl.NORMALIZE -> algebra.normalize(a);
            case Glsl.CROSS -> algebra.cross(reading.values.row(in, FIRST, 3), operand(in, 1, a));
            case Glsl.FACE_FORWARD -> algebra.faceForward(a, operand(in, 1, a), operand(in, 2, a));
            case Glsl.REFLECT -> algebra.reflect(a, operand(in, 1, a));
            case Glsl.REFRACT -> algebra.refract(a, operand(in, 1, a), reading.values.scalar(in, FIRST + 2));
            case Glsl.DETERMINANT -> new Instr[] {algebra.determinant(a, squareSize(in, a))};
            case Glsl.MATRIX_INVERSE -> algebra.inverse(a, squareSize(in, a));
            case Glsl.MODF, Glsl.MODF_STRUCT, Glsl.FREXP, Glsl.FREXP_STRUCT -> split(in, a);
            case Glsl.PACK_SNORM4X8, Glsl.PACK_SNORM2X16 -> packNormalized(in, a, true);
            case Glsl.PACK_UNORM4X8, Glsl.PACK_UNORM2X16 -> packNormalized(in, a, false);
            case Glsl.UNPACK_SNORM4X8, Glsl.UNPACK_UNORM4X8 ->
                unpackNormalized(a[0], 8, function == Glsl.UNPACK_SNORM4X8);
            case Glsl.UNPACK_SNORM2X16, Glsl.UNPACK_UNORM2X16 ->
                unpackNormalized(a[0], 16, function == Glsl.UNPACK_SNORM2X16);
            case Glsl.PACK_HALF2X16 -> emitter.reinterpret(toFloats(a, 16), 32);
            case Glsl.UNPACK_HALF2X16 -> toFloats(emitter.reinterpret(a, 16), 32);
            case Glsl.PACK_DOUBLE2X32 -> emitter.reinterpret(a, 64);
            case Glsl.UNPACK_DOUBLE2X32 -> emitter.reinterpret(a, 32);
            default -> null;
        };
    }

    private static int squareSize(Instruction in, Instr[] matrix) {
        return switch (matrix.length) {
            case 4 -> 2;
            case 9 -> 3;
            case 16 -> 4;
            default -> throw in.invalid("needs a square matrix");
        };
    }

    private Instr component(Instruction in, Instr a, Instr b, Instr c) {
        Emitter e = emitter;
        return switch (in.operand(3)) {
            case Glsl.ROUND, Glsl.ROUND_EVEN -> e.alu(Op.FROUND_EVEN, a);
            case Glsl.TRUNC -> e.alu(Op.FTRUNC, a);
            case Glsl.F_ABS -> e.alu(Op.FABS, a);
            case Glsl.S_ABS -> e.alu(Op.IABS, a);
            case Glsl.F_SIGN -> e.alu(Op.FSIGN, a);
            case Glsl.S_SIGN -> e.alu(Op.ISIGN, a);
            case Glsl.FLOOR -> e.alu(Op.FFLOOR, a);
            case Glsl.CEIL -> e.alu(Op.FCEIL, a);
            case Glsl.FRACT -> e.alu(Op.FFRACT, a);
            case Glsl.RADIANS -> e.mul(a, Math.PI / 180);
            case Glsl.DEGREES -> e.mul(a, 180 / Math.PI);
            case Glsl.SIN -> e.alu(Op.FSIN, a);
            case Glsl.COS -> e.alu(Op.FCOS, a);
            case Glsl.TAN -> e.div(e.alu(Op.FSIN, a), e.alu(Op.FCOS, a));
            case Glsl.ASIN -> inverse.arcSine(a);
            case Glsl.ACOS -> inverse.arcCosine(a);
            case Glsl.ATAN -> inverse.arcTangent(a);
            case Glsl.ATAN2 -> inverse.arcTangent(a, b);
            case Glsl.SINH -> e.mul(e.sub(exp(a), exp(e.alu(Op.FNEG, a))), 0.5);
            case Glsl.COSH -> e.mul(e.add(exp(a), exp(e.alu(Op.FNEG, a))), 0.5);
            case Glsl.TANH -> tanh(a);
            case Glsl.ASINH -> e.mul(e.alu(Op.FSIGN, a), logOfSumWithRoot(e.alu(Op.FABS, a), 1));
            case Glsl.ACOSH -> logOfSumWithRoot(a, -1);
            case Glsl.ATANH -> e.mul(log(e.div(e.add(e.real(1, a), a), e.sub(e.real(1, a), a))), 0.5);
            case Glsl.POW -> e.alu(Op.FEXP2, e.mul(e.alu(Op.FLOG2, a), b));
            case Glsl.EXP -> exp(a);
            case Glsl.LOG -> log(a);
            case Glsl.EXP2 -> e.alu(Op.FEXP2, a);
            case Glsl.LOG2 -> e.alu(Op.FLOG2, a);
            case Glsl.SQRT -> e.alu(Op.FSQRT, a);
            case Glsl.INVERSE_SQRT -> e.alu(Op.FRSQ, a);
            case Glsl.F_MIN -> e.alu(Op.FMIN, a, b);
            case Glsl.F_MAX -> e.alu(Op.FMAX, a, b);
            case Glsl.N_MIN -> preferringNumber(Op.FMIN, a, b);
            case Glsl.N_MAX -> preferringNumber(Op.FMAX, a, b);
            case Glsl.N_CLAMP -> preferringNumber(Op.FMIN, preferringNumber(Op.FMAX, a, b), c);
            case Glsl.U_MIN -> e.alu(Op.UMIN, a, b);
            case Glsl.U_MAX -> e.alu(Op.UMAX, a, b);
            case Glsl.S_MIN -> e.alu(Op.IMIN, a, b);
            case Glsl.S_MAX -> e.alu(Op.IMAX, a, b);
            case Glsl.F_CLAMP -> e.alu(Op.FMIN, e.alu(Op.FMAX, a, b), c);
            case Glsl.U_CLAMP -> e.alu(Op.UMIN, e.alu(Op.UMAX, a, b), c);
            case Glsl.S_CLAMP -> e.alu(Op.IMIN, e.alu(Op.IMAX, a, b), c);
            case Glsl.F_MIX -> e.alu(Op.FLRP, a, b, c);
            case Glsl.STEP -> e.convert(Op.B2F, a.bits(), e.not(e.alu(Op.FLT, b, a)));
            case Glsl.SMOOTH_STEP -> {
                Instr t = e.alu(Op.FSAT, e.div(e.sub(c, a), e.sub(b, a)));
                yield e.mul(t, e.mul(t, e.add(e.mul(t, -2), e.real(3, t))));
            }
            case Glsl.FMA -> e.alu(Op.FFMA, a, b, c);
            case Glsl.LDEXP -> e.alu(Op.LDEXP, a, e.resize(b, 32, true));
            case Glsl.FIND_I_LSB -> e.resize(e.alu(Op.FIND_LSB, a), a.bits(), true);
            case Glsl.FIND_S_MSB -> e.resize(e.alu(Op.IFIND_MSB, a), a.bits(), true);
            case Glsl.FIND_U_MSB -> e.resize(e.alu(Op.UFIND_MSB, a), a.bits(), true);
            default -> throw in.unsupported("GLSL.std.450 number " + in.operand(3));
        };
    }

    /** These are defined on NaN whatever the float controls say. */
    private Instr preferringNumber(Op op, Instr a, Instr b) {
        return Emitter.flagged(emitter.alu(op, a, b), Instr.KEEP_SPECIALS);
    }

    private Instr exp(Instr x) {
        return emitter.alu(Op.FEXP2, emitter.mul(x, 1 / LN_2));
    }

    private Instr log(Instr x) {
        return emitter.mul(emitter.alu(Op.FLOG2, x), LN_2);
    }

    private Instr logOfSumWithRoot(Instr x, double addend) {
        return log(emitter.add(x, emitter.alu(Op.FSQRT, emitter.add(emitter.mul(x, x), emitter.real(addend, x)))));
    }

    private Instr tanh(Instr x) {
        // Past this the result is 1 to the last bit, and the exponential would soon overflow.
        double limit = x.bits() == 16 ? 5 : 20;
        Instr bounded = emitter.alu(Op.FMIN, emitter.alu(Op.FMAX, x, emitter.real(-limit, x)), emitter.real(limit, x));
        Instr grown = emitter.alu(Op.FEXP2, emitter.mul(bounded, 2 / LN_2));
        Instr ratio = emitter.div(emitter.add(grown, emitter.real(-1, x)), emitter.add(grown, emitter.real(1, x)));
        // The bounds lose a NaN, and the quotient the sign of a zero.
        return ratio.has(Instr.KEEP_SPECIALS)
                ? emitter.select(emitter.alu(Op.FLT, emitter.real(0, x), emitter.alu(Op.FABS, x)), ratio, x)
                : ratio;
    }

    /** The functions with two results, of which the second is either a member or stored through a pointer. */
    private Instr[] split(Instruction in, Instr[] x) {
        int function = in.operand(3);
        Pointer target =
                function == Glsl.MODF || function == Glsl.FREXP ? reading.values.pointer(in.operand(FIRST + 1)) : null;
        int secondBits = target != null
                ? target.type.bits
                : reading.types.get(in.operand(0)).child(1).bits;
        Instr[] row = new Instr[2 * x.length];
        for (int i = 0; i < x.length; i++) {
            if (function == Glsl.MODF || function == Glsl.MODF_STRUCT) {
                row[x.length + i] = emitter.alu(Op.FTRUNC, x[i]);
                row[i] = emitter.sub(x[i], row[x.length + i]);
            } else {
                row[i] = emitter.alu(Op.FREXP_SIG, x[i]);
                row[x.length + i] = emitter.resize(emitter.alu(Op.FREXP_EXP, x[i]), Math.max(secondBits, 1), true);
            }
        }
        if (target == null) {
            return row;
        }
        reading.memory.store(in, target, Arrays.copyOfRange(row, x.length, row.length));
        return Arrays.copyOf(row, x.length);
    }

    private Instr[] toFloats(Instr[] row, int bits) {
        Instr[] converted = new Instr[row.length];
        for (int i = 0; i < row.length; i++) {
            converted[i] = emitter.convert(Op.F2F, bits, row[i]);
        }
        return converted;
    }

    private Instr[] packNormalized(Instruction in, Instr[] row, boolean signed) {
        if (row.length != 2 && row.length != 4) {
            throw in.invalid("has an operand of the wrong type");
        }
        int width = 32 / row.length;
        Instr packed = emitter.zero;
        for (int i = 0; i < row.length; i++) {
            Instr low = emitter.alu(Op.FMAX, row[i], emitter.real(signed ? -1 : 0, row[i]));
            Instr bounded = emitter.alu(Op.FMIN, low, emitter.real(1, low));
            Instr rounded = emitter.alu(Op.FROUND_EVEN, emitter.mul(bounded, largest(width, signed)));
            Instr field = emitter.convert(signed ? Op.F2I : Op.F2U, 32, rounded);
            field = signed ? emitter.alu(Op.IAND, field, emitter.int32((1L << width) - 1)) : field;
            packed = emitter.alu(Op.IOR, packed, emitter.alu(Op.ISHL, field, emitter.int32((long) i * width)));
        }
        return new Instr[] {packed};
    }

    private Instr[] unpackNormalized(Instr packed, int width, boolean signed) {
        Instr[] row = new Instr[32 / width];
        for (int i = 0; i < row.length; i++) {
            Instr field = emitter.alu(
                    signed ? Op.IBFE : Op.UBFE, packed, emitter.int32((long) i * width), emitter.int32(width));
            Instr scaled =
                    emitter.mul(emitter.convert(signed ? Op.I2F : Op.U2F, 32, field), 1 / largest(width, signed));
            row[i] = signed ? emitter.alu(Op.FMAX, scaled, emitter.real(-1, scaled)) : scaled;
        }
        return row;
    }

    private static double largest(int width, boolean signed) {
        return (1 << (signed ? width - 1 : width)) - 1;
    }

    private Instr[] interpolate(Instruction in) {
        Pointer input = reading.values.pointer(in.operand(FIRST));
        if (Addresses.space(input) != Space.INPUT) {
            throw in.unsupported("interpolating a copy of an input");
        }
        Instr[] place = in.count() > FIRST + 1 ? reading.values.row(in.operand(FIRST + 1)) : new Instr[0];
        Instr[] row = new Instr[input.type.slotBits().length];
        Instr offset = reading.addresses.offset(input);
        for (int i = 0; i < row.length; i++) {
            Instr[] args = new Instr[2 + place.length];
            args[0] = reading.addresses.handle(input);
            args[1] = emitter.alu(Op.IADD, offset, emitter.int32((long) i * MemoryLayout.COMPONENT_BYTES));
            System.arraycopy(place, 0, args, 2, place.length);
            row[i] = emitter.builder.emit(Op.INTERPOLATE, input.type.bits, args).setDetail(input.resource);
        }
        return row;
    }
}
