package shaderstat.passes.proof;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import shaderstat.ir.Builder;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;
import shaderstat.ir.Variable;

/** The values of a {@link ProgramGenerator}'s program: arithmetic over its variables, its inputs and its memory. */
final class Expressions {
    static final int ARRAY_LENGTH = 8;
    static final Resource DATA = new Resource(Space.BUFFER, 0, 0, Resource.NONE, 0);

    private static final Resource UNIFORMS = new Resource(Space.UNIFORM, 0, 1, Resource.NONE, 0);
    private static final Resource LANE = Resource.systemValue(29);
    private static final int ACCESS_CHAIN = 65;
    private static final long[] EDGES = {
        0, 1, -1, 2, 4, 8, 16, 24, 31, 32, 255, 65535, 0x7fffffff, 0x80000000L, -2, -4, -256
    };
    private static final long[] DISPLACEMENTS = {4, 8, 16, 64, -4, -8, -64, 2044, 4096, 65532, 65536, 0x7ffffffc};
    private static final double[] FLOATS = {0, -0.0, 1, -1, 2, 0.5, 0.1, 3, 0x1p23, 0x1p-130, Double.POSITIVE_INFINITY};
    private static final List<Op> INTEGER_OPS = ops("iadd iadd iadd isub imul ineg iabs isign idiv udiv irem imod umod"
            + " umul_high imul_high imin imax umin umax iand iand ior ixor inot ishl ishr ushr bit_count find_lsb ubfe"
            + " ibfe bit_select");
    private static final List<Op> FLOAT_OPS = ops(
            "fadd fadd fmul fmul ffma flrp fneg fabs fsat fsign fmin fmax ffloor ftrunc ffract frcp fsqrt frsq fexp2 flog2");
    private static final List<Op> INTEGER_TESTS = ops("ieq ine ilt ige ult uge");
    private static final List<Op> FLOAT_TESTS = ops("feq fneu flt fge");
    private static final List<Op> LOGIC = ops("iand ior ixor ieq inot");

    private static final int ELEMENTS = 2;
    private static final int PARTS = 3;

    final Variable integers;
    final Variable floats;
    final Variable array;

    /** Two arrays in one variable, whose elements have {@link #PARTS} slots. */
    final Variable structure;

    /** The counters of the loops around the cursor. */
    final List<Variable> counters = new ArrayList<>();

    private final Random random;
    private final Builder builder;

    /** The float controls of the whole program. Single operations get more. */
    private final int floatControls;

    Expressions(Random random, Builder builder) {
        this.random = random;
        this.builder = builder;
        integers = variable(32, 3);
        floats = variable(32, 2);
        array = variable(32, ARRAY_LENGTH);
        structure = variable(32, 2 * ELEMENTS * PARTS);
        floatControls = random.nextBoolean()
                ? 0
                : pick(List.of(Instr.KEEP_SPECIALS, Instr.KEEP_SPECIALS | Instr.EXACT, Instr.EXACT, 0))
                        | pick(List.of(0, 0, Instr.FLUSH_DENORMALS, Instr.ROUND_TO_ZERO));
    }

    private static List<Op> ops(String names) {
        return Arrays.stream(names.toUpperCase(Locale.ROOT).split(" "))
                .map(Op::valueOf)
                .toList();
    }

    Variable variable(int bits, int slots) {
        byte[] sizes = new byte[slots];
        Arrays.fill(sizes, (byte) bits);
        return builder.shader().newVariable(sizes);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Each is a source operation of its own, as the rules that count nodes expect. */
    Instr alu(Op op, Instr... args) {
        int flags = floatControls | (random.nextInt(16) == 0 ? Instr.EXACT : 0);
        return builder.from(new Origin(0, null, 0)).alu(op, args).setFlags(op.isFloatArithmetic() ? flags : 0);
    }

    Instr constant() {
        return builder.int32(random.nextBoolean() ? random.nextInt(8) : EDGES[random.nextInt(EDGES.length)]);
    }

    Instr lane() {
        return builder.emit(Op.LOAD, 32, builder.int32(0), builder.int32(0))
                .setDetail(LANE)
                .setFlags(Instr.READ_ONLY);
    }

    Instr uniform() {
        return builder.emit(Op.LOAD, 32, handle(UNIFORMS), builder.int32(4L * random.nextInt(4)))
                .setDetail(UNIFORMS)
                .setFlags(Instr.READ_ONLY);
    }

    Instr counter() {
        if (counters.isEmpty()) {
            return lane();
        }
        Instr counter = builder.loadVariable(pick(counters), 0);
        return counter.bits() == 32 ? counter : builder.convert(Op.U2U, 32, counter);
    }

    Instr integer(int depth) {
        return switch (random.nextInt(depth > 0 ? 23 : 8)) {
            case 0, 1 -> constant();
            case 2, 3, 4 -> builder.loadVariable(integers, random.nextInt(integers.slots()));
            case 5, 6 -> counter();
            case 7 -> uniform();
            case 8 -> accessArray(Op.LOAD_VAR, 32);
            case 9 -> access(Op.LOAD, 32);
            case 10 -> alu(Op.SELECT, condition(depth - 1), integer(depth - 1), integer(depth - 1));
            case 11 -> builder.convert(Op.B2I, 32, condition(depth - 1));
            case 12 -> builder.convert(random.nextBoolean() ? Op.F2I : Op.F2U, 32, real(depth - 1));
            case 13 -> resized(depth - 1);
            case 14 -> accessStructure(Op.LOAD_VAR, 32);
            default -> {
                Op op = pick(INTEGER_OPS);
                Instr[] args = new Instr[op.signature().arity()];
                for (int i = 0; i < args.length; i++) {
                    args[i] = i > 0 && random.nextInt(8) == 0
                            ? args[0]
                            : integer(i == 0 ? depth - 1 : random.nextInt(depth));
                }
                yield alu(op, args);
            }
        };
    }

    private Instr resized(int depth) {
        int bits = pick(List.of(8, 16, 64));
        Instr a = builder.convert(random.nextBoolean() ? Op.I2I : Op.U2U, bits, integer(depth));
        Instr b = builder.shader().constant(bits, EDGES[random.nextInt(EDGES.length)]);
        Op op = pick(INTEGER_OPS.subList(0, INTEGER_OPS.indexOf(Op.INOT)));
        Instr result = op.signature().arity() == 1 ? alu(op, a) : alu(op, a, b);
        return builder.convert(
                bits == 64 && random.nextBoolean() ? Op.UNPACK_HIGH : random.nextBoolean() ? Op.I2I : Op.U2U,
                32,
                result);
    }

    Instr real(int depth) {
        return switch (random.nextInt(depth > 0 ? 14 : 4)) {
            case 0, 1 -> builder.shader().floatConstant(32, FLOATS[random.nextInt(FLOATS.length)]);
            case 2, 3 -> builder.loadVariable(floats, random.nextInt(floats.slots()));
            case 4 -> builder.convert(random.nextBoolean() ? Op.I2F : Op.U2F, 32, integer(depth - 1));
            case 5 -> builder.convert(Op.B2F, 32, condition(depth - 1));
            case 6 -> alu(Op.SELECT, condition(depth - 1), real(depth - 1), real(depth - 1));
            default -> {
                Op op = pick(FLOAT_OPS);
                Instr[] args = new Instr[op.signature().arity()];
                for (int i = 0; i < args.length; i++) {
                    args[i] = i > 0 && random.nextInt(8) == 0 ? args[0] : real(depth - 1);
                }
                yield alu(op, args);
            }
        };
    }

    Instr condition(int depth) {
        return switch (random.nextInt(depth > 0 ? 12 : 9)) {
            case 0 -> builder.shader().bool(random.nextBoolean());
            case 1, 2, 3 -> alu(pick(INTEGER_TESTS), counter(), builder.int32(random.nextInt(5)));
            case 4, 5 ->
                alu(Op.INE, alu(Op.IAND, integer(depth), builder.int32(1 + random.nextInt(3))), builder.int32(0));
            case 6, 7 -> alu(pick(INTEGER_TESTS), integer(depth), integer(0));
            case 8 -> alu(pick(FLOAT_TESTS), real(depth), real(0));
            default -> {
                Op op = pick(LOGIC);
                yield op == Op.INOT
                        ? alu(op, condition(depth - 1))
                        : alu(op, condition(depth - 1), condition(depth - 1));
            }
        };
    }

    /** An access to the array, mostly within its bounds. */
    Instr accessArray(Op op, int bits, Instr... data) {
        Instr index = random.nextBoolean() ? counter() : alu(Op.IAND, integer(1), builder.int32(ARRAY_LENGTH - 1));
        return builder.emit(op, bits, join(data, element(Space.PRIVATE, index, 1, ARRAY_LENGTH)))
                .setDetail(array)
                .setExtent(ARRAY_LENGTH - 1);
    }

    /** An access to some parts of one element. */
    Instr accessStructure(Op op, int bits, Instr... data) {
        Instr index = element(Space.PRIVATE, alu(Op.IAND, integer(0), builder.int32(ELEMENTS - 1)), PARTS, ELEMENTS);
        return builder.emit(op, bits, join(data, index))
                .setDetail(structure)
                .setImm((long) random.nextInt(2) * ELEMENTS * PARTS
                        + random.nextInt(PARTS + 1 - Math.max(1, data.length)))
                .setExtent((ELEMENTS - 1) * PARTS);
    }

    /** Another access at the same address. */
    Instr accessAgain(Instr earlier, Op op, int bits, Instr... data) {
        return builder.emit(op, bits, join(data, earlier.arg(0), earlier.arg(1)))
                .setDetail(earlier.detail())
                .setImm(earlier.imm());
    }

    /** An access to memory, at a sum whose terms may wrap and cancel. */
    Instr access(Op op, int bits, Instr... data) {
        Resource resource = pick(List.of(Resource.SHARED, Resource.SHARED, DATA, Resource.GLOBAL));
        Instr offset = offset(resource.space(), random.nextInt(4));
        return builder.emit(op, bits, join(data, handle(resource), offset))
                .setDetail(resource)
                .setImm(4L * random.nextInt(2));
    }

    private Instr offset(Space space, int depth) {
        if (depth > 0) {
            return alu(Op.IADD, offset(space, depth - 1), offset(space, random.nextInt(depth)));
        }
        return switch (random.nextInt(7)) {
            case 0, 1, 2 -> builder.int32(DISPLACEMENTS[random.nextInt(DISPLACEMENTS.length)]);
            case 3 -> element(space, counter(), 4, 0);
            case 4 -> alu(Op.IAND, integer(1), builder.int32(random.nextBoolean() ? 28 : -4));
            case 5 -> element(space, alu(Op.ISUB, lane(), builder.int32(random.nextInt(4))), 4, 0);
            default -> alu(Op.ISHL, integer(1), builder.int32(2));
        };
    }

    private Instr element(Space space, Instr index, int stride, int length) {
        return builder.from(new Origin(ACCESS_CHAIN, null, 0))
                .emit(Op.ELEMENT, 32, index)
                .setDetail(space)
                .setImm(stride)
                .setExtent(length);
    }

    Instr handle(Resource resource) {
        return switch (resource.space()) {
            case SHARED -> builder.int32(0);
            case GLOBAL -> builder.shader().constant(64, 1L << 40);
            default -> builder.emit(Op.DESCRIPTOR, 32, builder.int32(0)).setDetail(resource);
        };
    }

    private static Instr[] join(Instr[] last, Instr... first) {
        Instr[] all = Arrays.copyOf(first, first.length + last.length);
        System.arraycopy(last, 0, all, first.length, last.length);
        return all;
    }
}
