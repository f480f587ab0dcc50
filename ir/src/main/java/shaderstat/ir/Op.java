package shaderstat.ir;

import static shaderstat.ir.CostClass.ALU;
import static shaderstat.ir.CostClass.CONVERSION;
import static shaderstat.ir.CostClass.DIVISION;
import static shaderstat.ir.CostClass.FREE;
import static shaderstat.ir.CostClass.INTRINSIC;
import static shaderstat.ir.CostClass.MEMORY;
import static shaderstat.ir.CostClass.TEXTURE;
import static shaderstat.ir.CostClass.TRANSCENDENTAL;
import static shaderstat.ir.Properties.COMMUTATIVE;
import static shaderstat.ir.Properties.CONVERGENT;
import static shaderstat.ir.Properties.EFFECT;
import static shaderstat.ir.Properties.READS;
import static shaderstat.ir.Properties.WRITES;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The opcode table: name, {@link Signature}, cost class, properties and, for ALU work, evaluation.
 *
 * <p>An evaluation gets operands {@code a, b, c} extended as their types say, and the result's size {@code n}.
 */
@SuppressWarnings("ImmutableEnumChecker") // Signatures and evaluations never change.
public enum Op {
    /** The immediate holds the raw bits. */
    CONST(">u", FREE, 0),
    /** Any value; a pass may pick another one at each use. */
    UNDEF(">u", FREE, 0),
    /** Takes one operand for each edge into its block; see {@link Block#edgeCount}. */
    PHI("*>u", FREE, 0),
    /** The result numbered by the immediate, of an instruction that has many. */
    EXTRACT("U>U", FREE, 0),
    /**
     * An array index times the stride in the immediate. The extent is the array's length, or 0 if that is open, and the
     * detail is the {@link Space} that it lies in. Loop analysis reads these before they are lowered to products.
     */
    ELEMENT("w>w", FREE, 0),

    IADD("uu>u", ALU, COMMUTATIVE, (a, b, c, n) -> a + b),
    ISUB("uu>u", ALU, 0, (a, b, c, n) -> a - b),
    IMUL("uu>u", ALU, COMMUTATIVE, (a, b, c, n) -> a * b),
    INEG("u>u", ALU, 0, (a, b, c, n) -> -a),
    IABS("s>s", ALU, 0, (a, b, c, n) -> Math.abs(a)),
    ISIGN("s>s", ALU, 0, (a, b, c, n) -> Long.signum(a)),
    IDIV("ss>s", DIVISION, 0, (a, b, c, n) -> b == 0 ? 0 : a / b),
    UDIV("uu>u", DIVISION, 0, (a, b, c, n) -> b == 0 ? 0 : Long.divideUnsigned(a, b)),
    IREM("ss>s", DIVISION, 0, (a, b, c, n) -> b == 0 ? 0 : a % b),
    IMOD("ss>s", DIVISION, 0, (a, b, c, n) -> b == 0 ? 0 : Math.floorMod(a, b)),
    UMOD("uu>u", DIVISION, 0, (a, b, c, n) -> b == 0 ? 0 : Long.remainderUnsigned(a, b)),
    UMUL_HIGH("uu>u", ALU, COMMUTATIVE, (a, b, c, n) -> Arithmetic.unsignedHighProduct(a, b, n)),
    IMUL_HIGH("ss>s", ALU, COMMUTATIVE, (a, b, c, n) -> Arithmetic.signedHighProduct(a, b, n)),
    IMIN("ss>s", ALU, COMMUTATIVE, (a, b, c, n) -> Math.min(a, b)),
    IMAX("ss>s", ALU, COMMUTATIVE, (a, b, c, n) -> Math.max(a, b)),
    UMIN("uu>u", ALU, COMMUTATIVE, (a, b, c, n) -> Long.compareUnsigned(a, b) < 0 ? a : b),
    UMAX("uu>u", ALU, COMMUTATIVE, (a, b, c, n) -> Long.compareUnsigned(a, b) < 0 ? b : a),
    IAND("uu>u", ALU, COMMUTATIVE, (a, b, c, n) -> a & b),
    IOR("uu>u", ALU, COMMUTATIVE, (a, b, c, n) -> a | b),
    IXOR("uu>u", ALU, COMMUTATIVE, (a, b, c, n) -> a ^ b),
    INOT("u>u", ALU, 0, (a, b, c, n) -> ~a),
    ISHL("uw>u", ALU, 0, (a, b, c, n) -> a << (b & (n - 1))),
    ISHR("sw>s", ALU, 0, (a, b, c, n) -> a >> (b & (n - 1))),
    USHR("uw>u", ALU, 0, (a, b, c, n) -> a >>> (b & (n - 1))),
    BIT_COUNT("U>w", ALU, 0, (a, b, c, n) -> Long.bitCount(a)),
    BIT_REVERSE("u>u", ALU, 0, (a, b, c, n) -> Long.reverse(a) >>> (64 - n)),
    FIND_LSB("U>w", ALU, 0, (a, b, c, n) -> a == 0 ? -1 : Long.numberOfTrailingZeros(a)),
    UFIND_MSB("U>w", ALU, 0, (a, b, c, n) -> Arithmetic.highestBit(a)),
    IFIND_MSB("S>w", ALU, 0, (a, b, c, n) -> Arithmetic.highestBit(a < 0 ? ~a : a)),
    /** Value, offset, count. */
    UBFE("uww>u", ALU, 0, (a, b, c, n) -> (a >>> (b & (n - 1))) & Arithmetic.lowBits(c)),
    IBFE("sww>s", ALU, 0, (a, b, c, n) -> Arithmetic.signedField(a, b & (n - 1), c)),
    /** A mask, from its count of bits and their offset. */
    BFM("ww>U", ALU, 0, (a, b, c, n) -> Arithmetic.lowBits(a) << (b & (n - 1))),
    BIT_SELECT("uuu>u", ALU, 0, (a, b, c, n) -> (a & b) | (~a & c)),
    SELECT("buu>u", ALU, 0, (a, b, c, n) -> a != 0 ? b : c),

    IEQ("uu>b", ALU, COMMUTATIVE, (a, b, c, n) -> a == b ? 1 : 0),
    INE("uu>b", ALU, COMMUTATIVE, (a, b, c, n) -> a != b ? 1 : 0),
    ILT("ss>b", ALU, 0, (a, b, c, n) -> a < b ? 1 : 0),
    IGE("ss>b", ALU, 0, (a, b, c, n) -> a >= b ? 1 : 0),
    ULT("uu>b", ALU, 0, (a, b, c, n) -> Long.compareUnsigned(a, b) < 0 ? 1 : 0),
    UGE("uu>b", ALU, 0, (a, b, c, n) -> Long.compareUnsigned(a, b) >= 0 ? 1 : 0),
    FEQ("ff>b", ALU, COMMUTATIVE, (a, b, c, n) -> f(a) == f(b) ? 1 : 0),
    FNEU("ff>b", ALU, COMMUTATIVE, (a, b, c, n) -> f(a) != f(b) ? 1 : 0),
    FLT("ff>b", ALU, 0, (a, b, c, n) -> f(a) < f(b) ? 1 : 0),
    FGE("ff>b", ALU, 0, (a, b, c, n) -> f(a) >= f(b) ? 1 : 0),

    FADD("ff>f", ALU, COMMUTATIVE, (a, b, c, n) -> raw(f(a) + f(b))),
    FMUL("ff>f", ALU, COMMUTATIVE, (a, b, c, n) -> raw(f(a) * f(b))),
    FFMA("fff>f", ALU, COMMUTATIVE, (a, b, c, n) -> raw(Arithmetic.fusedMultiplyAdd(f(a), f(b), f(c), n))),
    FLRP("fff>f", ALU, 0, (a, b, c, n) -> raw(Arithmetic.interpolate(f(a), f(b), f(c), n))),
    FNEG("f>f", ALU, 0, (a, b, c, n) -> raw(-f(a))),
    FABS("f>f", ALU, 0, (a, b, c, n) -> raw(Math.abs(f(a)))),
    FSAT("f>f", ALU, 0, (a, b, c, n) -> raw(Arithmetic.min(Arithmetic.max(f(a), 0), 1))),
    FSIGN("f>f", ALU, 0, (a, b, c, n) -> raw(f(a) > 0 ? 1 : f(a) < 0 ? -1 : 0)),
    FMIN("ff>f", ALU, COMMUTATIVE, (a, b, c, n) -> raw(Arithmetic.min(f(a), f(b)))),
    FMAX("ff>f", ALU, COMMUTATIVE, (a, b, c, n) -> raw(Arithmetic.max(f(a), f(b)))),
    FFLOOR("f>f", ALU, 0, (a, b, c, n) -> raw(Math.floor(f(a)))),
    FCEIL("f>f", ALU, 0, (a, b, c, n) -> raw(Math.ceil(f(a)))),
    FTRUNC("f>f", ALU, 0, (a, b, c, n) -> raw(f(a) < 0 ? Math.ceil(f(a)) : Math.floor(f(a)))),
    FROUND_EVEN("f>f", ALU, 0, (a, b, c, n) -> raw(Math.rint(f(a)))),
    FFRACT("f>f", ALU, 0, (a, b, c, n) -> raw(f(a) - Math.floor(f(a)))),
    LDEXP("fS>f", ALU, 0, (a, b, c, n) -> raw(Math.scalb(f(a), (int) b))),
    FREXP_SIG("f>f", ALU, 0, (a, b, c, n) -> raw(Math.scalb(f(a), -Arithmetic.exponent(f(a))))),
    FREXP_EXP("F>w", ALU, 0, (a, b, c, n) -> Arithmetic.exponent(f(a))),
    FRCP("f>f", TRANSCENDENTAL, 0, (a, b, c, n) -> raw(1 / f(a))),
    FRSQ("f>f", TRANSCENDENTAL, 0, (a, b, c, n) -> raw(1 / Math.sqrt(f(a)))),
    FSQRT("f>f", TRANSCENDENTAL, 0, (a, b, c, n) -> raw(Math.sqrt(f(a)))),
    FEXP2("f>f", TRANSCENDENTAL, 0, (a, b, c, n) -> raw(StrictMath.pow(2, f(a)))),
    FLOG2("f>f", TRANSCENDENTAL, 0, (a, b, c, n) -> raw(Arithmetic.log2(f(a)))),
    FSIN("f>f", TRANSCENDENTAL, 0, (a, b, c, n) -> raw(StrictMath.sin(f(a)))),
    FCOS("f>f", TRANSCENDENTAL, 0, (a, b, c, n) -> raw(StrictMath.cos(f(a)))),

    I2F("S>F", CONVERSION, 0, (a, b, c, n) -> raw(Arithmetic.signedToFloat(a, n))),
    U2F("U>F", CONVERSION, 0, (a, b, c, n) -> raw(Arithmetic.unsignedToFloat(a, n))),
    F2I("F>S", CONVERSION, 0, (a, b, c, n) -> Arithmetic.floatToSigned(f(a), n)),
    F2U("F>U", CONVERSION, 0, (a, b, c, n) -> Arithmetic.floatToUnsigned(f(a), n)),
    F2F("F>F", CONVERSION, 0, (a, b, c, n) -> a),
    I2I("S>S", CONVERSION, 0, (a, b, c, n) -> a),
    U2U("U>U", CONVERSION, 0, (a, b, c, n) -> a),
    B2I("b>U", CONVERSION, 0, (a, b, c, n) -> a),
    B2F("b>F", CONVERSION, 0, (a, b, c, n) -> raw((double) a)),
    /** Joins a low and a high half into a value of twice their size. */
    PACK("uu>U", ALU, 0, (a, b, c, n) -> a | (b << (n / 2))),
    UNPACK_LOW("U>U", ALU, 0, (a, b, c, n) -> a),
    UNPACK_HIGH("U>U", ALU, 0, (a, b, c, n) -> a >>> n),

    /** Reads the slot at the immediate plus the operand, of the {@link Variable} in the detail. */
    LOAD_VAR("w>U", MEMORY, READS),
    /** Writes its further operands to consecutive slots. The extent is the largest valid first operand, or 0 if unknown. */
    STORE_VAR("w*>", MEMORY, EFFECT),

    /** The handle of one element of the {@link Resource} in the detail. */
    DESCRIPTOR("w>w", INTRINSIC, 0),
    /**
     * Handle and byte offset; the immediate is the base, and the detail the {@link Resource}. {@link Space} says what
     * the handle is.
     */
    LOAD("Uw>U", MEMORY, READS),
    STORE("UwU>", MEMORY, EFFECT | WRITES),
    /** Combines memory with the third operand by {@link Instr#combiner}, and gives the old value. */
    ATOMIC("Uwu>u", MEMORY, EFFECT | READS | WRITES),
    ATOMIC_EXCHANGE("Uwu>u", MEMORY, EFFECT | READS | WRITES),
    /** Handle, offset, new value, expected value. */
    ATOMIC_COMPARE_EXCHANGE("Uwuu>u", MEMORY, EFFECT | READS | WRITES),
    /** The bytes in the buffer that the handle names. */
    BUFFER_SIZE("w>w", INTRINSIC, 0),
    /** A fragment input as for a load: at the centroid, at a sample (one more operand) or at an offset (two more). */
    INTERPOLATE("Uw*>U", INTRINSIC, CONVERGENT),

    /** An {@link ImageAccess} in the detail names the operands of this and the other image operations. */
    SAMPLE("*>*", TEXTURE, 0),
    /** Sampling that finds its level of detail from derivatives. */
    SAMPLE_IMPLICIT("*>*", TEXTURE, CONVERGENT),
    /** The immediate is the component. */
    GATHER("*>*", TEXTURE, 0),
    FETCH("*>*", TEXTURE, 0),
    QUERY_LOD("*>*", TEXTURE, CONVERGENT),
    QUERY_SIZE("*>*", TEXTURE, 0),
    QUERY_LEVELS("*>*", TEXTURE, 0),
    QUERY_SAMPLES("*>*", TEXTURE, 0),
    IMAGE_LOAD("*>*", TEXTURE, READS),
    IMAGE_STORE("*>", TEXTURE, EFFECT | WRITES),
    /** The immediate is the SPIR-V opcode. */
    IMAGE_ATOMIC("*>*", TEXTURE, EFFECT | READS | WRITES),

    /** The immediate is 1 for a fine derivative and 0 for a coarse one. */
    DDX("f>f", INTRINSIC, CONVERGENT),
    DDY("f>f", INTRINSIC, CONVERGENT),
    ELECT(">b", INTRINSIC, CONVERGENT | READS),
    VOTE_ALL("b>b", INTRINSIC, CONVERGENT | READS),
    VOTE_ANY("b>b", INTRINSIC, CONVERGENT | READS),
    /** A 64-bit mask of lanes. */
    BALLOT("b>U", INTRINSIC, CONVERGENT | READS),
    READ_FIRST("u>u", INTRINSIC, CONVERGENT | READS),
    /** Reads from a lane that is the same for all. */
    READ_LANE("uw>u", INTRINSIC, CONVERGENT | READS),
    SHUFFLE("uw>u", INTRINSIC, CONVERGENT | READS),
    /** Combines lanes by {@link Instr#combiner}, in clusters of the immediate's size, or all of them if that is 0. */
    REDUCE("u>u", INTRINSIC, CONVERGENT | READS),
    INCLUSIVE_SCAN("u>u", INTRINSIC, CONVERGENT | READS),
    EXCLUSIVE_SCAN("u>u", INTRINSIC, CONVERGENT | READS),
    /** Waits for the workgroup, or with an immediate of 1 for the subgroup, and orders memory. */
    BARRIER(">", INTRINSIC, EFFECT | WRITES | CONVERGENT),
    MEMORY_BARRIER(">", INTRINSIC, EFFECT | WRITES | CONVERGENT),

    /** Ends the invocation if the operand is true. To the structure of control flow it is no jump. */
    TERMINATE("b>", INTRINSIC, EFFECT),
    DEMOTE("b>", INTRINSIC, EFFECT),
    IS_HELPER(">b", INTRINSIC, READS),
    /** The immediate is the stream. */
    EMIT_VERTEX(">", INTRINSIC, EFFECT | WRITES),
    END_PRIMITIVE(">", INTRINSIC, EFFECT),

    /** An {@link Intrinsic} whose results depend on its operands alone. */
    OPAQUE_PURE("*>*", INTRINSIC, 0),
    /** An {@link Intrinsic} that also reads memory or other lanes. */
    OPAQUE_READ("*>*", INTRINSIC, READS | CONVERGENT),
    /** An {@link Intrinsic} that may do anything. */
    OPAQUE("*>*", INTRINSIC, EFFECT | READS | WRITES | CONVERGENT);

    private interface Evaluation {
        long apply(long a, long b, long c, int n);
    }

    private final String label = name().toLowerCase(Locale.ROOT);
    private final Signature signature;
    private final CostClass costClass;
    private final int properties;
    private final @Nullable Evaluation evaluation;

    // What evaluating needs of the signature, which is too slow to consult each time. A bit for each operand.
    private final int floatOperands;
    private final int signedOperands;
    private final int wordOperands;
    private final boolean givesFloat;

    Op(String signature, CostClass costClass, int properties) {
        this(signature, costClass, properties, null);
    }

    Op(String signature, CostClass costClass, int properties, @Nullable Evaluation evaluation) {
        this.signature = new Signature(signature);
        this.costClass = costClass;
        this.properties = properties;
        this.evaluation = evaluation;
        floatOperands = this.signature.operandsThat(type -> type.kind() == Signature.Kind.FLOAT);
        signedOperands = this.signature.operandsThat(type -> type.kind() == Signature.Kind.SIGNED);
        // Only ldexp has a later operand of a size of its own, and the reader makes that 32 bits.
        wordOperands = this.signature.operandsThat(type -> type.size() != Signature.COMMON_SIZE) & ~1;
        givesFloat = this.signature.hasResult() && this.signature.result().kind() == Signature.Kind.FLOAT;
    }

    private static double f(long operand) {
        return Double.longBitsToDouble(operand);
    }

    private static long raw(double result) {
        return Double.doubleToRawLongBits(result);
    }

    /** Dense from 0, for tables indexed by opcode. */
    @SuppressWarnings("EnumOrdinal") // It is never stored.
    public int index() {
        return ordinal();
    }

    /** The name in the text form. */
    public String label() {
        return label;
    }

    /** The size of the result of an ALU operation, where that follows from its operands. */
    public int resultBits(Instr... args) {
        int size = signature.result().size();
        return size > 0 ? size : args[this == SELECT ? 1 : 0].bits();
    }

    public Signature signature() {
        return signature;
    }

    public CostClass costClass() {
        return costClass;
    }

    /** Whether it is plain arithmetic, which {@link #evaluate} can work out. */
    public boolean isAlu() {
        return evaluation != null;
    }

    /** Whether it is arithmetic that reads or gives a float, and so takes {@link Instr#FLOAT_CONTROLS}. */
    public boolean isFloatArithmetic() {
        return isAlu()
                && (signature.operand(0).kind() == Signature.Kind.FLOAT
                        || signature.result().kind() == Signature.Kind.FLOAT);
    }

    public boolean onlyChangesSign() {
        return this == FNEG || this == FABS;
    }

    /** Whether the first two operands may be swapped. */
    public boolean isCommutative() {
        return (properties & COMMUTATIVE) != 0;
    }

    /** Whether it must stay although nothing uses its result. */
    public boolean hasEffect() {
        return (properties & EFFECT) != 0;
    }

    /** Whether its result depends on memory, or on which lanes are active, and not on its operands alone. */
    public boolean readsState() {
        return (properties & READS) != 0;
    }

    /** Whether a load after it may see something that a load before it did not. */
    public boolean writesMemory() {
        return (properties & WRITES) != 0;
    }

    /** Whether it works across lanes, and so must not be moved into or out of control flow. */
    public boolean isConvergent() {
        return (properties & CONVERGENT) != 0;
    }

    /** Whether its operands start with a handle and an offset, and its immediate is a base. */
    public boolean accessesMemory() {
        return costClass == MEMORY && this != LOAD_VAR && this != STORE_VAR;
    }

    /** Whether it has an {@link Instr#combiner}. */
    public boolean hasCombiner() {
        return this == ATOMIC || this == REDUCE || this == INCLUSIVE_SCAN || this == EXCLUSIVE_SCAN;
    }

    /** The type of its {@link Instr#detail}, if it has one. */
    public @Nullable Class<? extends Detail> detailType() {
        return switch (this) {
            case ELEMENT -> Space.class;
            case LOAD_VAR, STORE_VAR -> Variable.class;
            case DESCRIPTOR, INTERPOLATE -> Resource.class;
            case OPAQUE_PURE, OPAQUE_READ, OPAQUE -> Intrinsic.class;
            default -> costClass == TEXTURE ? ImageAccess.class : accessesMemory() ? Resource.class : null;
        };
    }

    /**
     * Works out an ALU operation on raw bits. Operands that it does not have are ignored.
     *
     * @param bits the size of the result
     * @param sourceBits the size of the first operand
     */
    public long evaluate(int bits, int sourceBits, long a, long b, long c) {
        if (evaluation == null) {
            throw new IllegalStateException(label + " is no ALU operation");
        }
        if (bits == 32 && (this == FADD || this == FMUL)) {
            // Half of all that shaders do. A double holds more than twice the digits, so the general way rounds alike.
            float x = Float.intBitsToFloat((int) a);
            float y = Float.intBitsToFloat((int) b);
            return Integer.toUnsignedLong(Float.floatToIntBits(this == FADD ? x + y : x * y));
        }
        long result = floatOperands == 0 && signedOperands == 0
                ? evaluation.apply(a, b, c, bits)
                : evaluation.apply(widen(1, a, sourceBits), widen(2, b, sourceBits), widen(4, c, sourceBits), bits);
        return givesFloat ? Bits.ofFloat(f(result), bits) : result & Bits.mask(bits);
    }

    /** The same under an instruction's flags, which may ask for another rounding or for no denormals. */
    public long evaluate(int flags, int bits, int sourceBits, long a, long b, long c) {
        return (flags & Instr.FLOAT_MODE) == 0
                ? evaluate(bits, sourceBits, a, b, c)
                : FloatMode.evaluate(this, flags, bits, sourceBits, a, b, c);
    }

    public boolean givesFloat() {
        return givesFloat;
    }

    private long widen(int place, long operand, int sourceBits) {
        int size = (wordOperands & place) == 0 ? sourceBits : 32;
        if ((floatOperands & place) != 0) {
            return raw(size == 32 ? Float.intBitsToFloat((int) operand) : Bits.toFloat(operand, size));
        }
        return (signedOperands & place) != 0 ? Bits.signExtend(operand, size) : operand;
    }
}
