package shaderstat.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An instruction, and the value that it defines.
 *
 * <p>There are no use lists to keep up. {@link #replaceWith} leaves a forwarding pointer that {@link #arg} follows, so
 * replacing all uses takes constant time. A pass that needs the users of values builds a side table.
 */
public final class Instr {
    /** The source forbids float rewrites that change the result. */
    public static final int EXACT = 1;

    public static final int NO_UNSIGNED_WRAP = 1 << 1;

    /** A descriptor whose index may differ between lanes. */
    public static final int NON_UNIFORM = 1 << 2;

    /** A coherent, volatile or atomic access, which is never merged with another. */
    public static final int VOLATILE = 1 << 3;

    /** A load from memory that nothing writes while the shader runs. */
    public static final int READ_ONLY = 1 << 4;

    /** The source forbids float rewrites that lose a NaN, an infinity or the sign of a zero. */
    public static final int KEEP_SPECIALS = 1 << 5;

    /** Denormal operands and results count as zero. */
    public static final int FLUSH_DENORMALS = 1 << 6;

    /** The source forbids machine instructions that flush denormals. The IR's own arithmetic keeps them anyway. */
    public static final int KEEP_DENORMALS = 1 << 7;

    public static final int ROUND_TO_ZERO = 1 << 8;

    /** The flags that change what arithmetic gives. */
    public static final int FLOAT_MODE = FLUSH_DENORMALS | ROUND_TO_ZERO;

    public static final int FLOAT_CONTROLS = EXACT | KEEP_SPECIALS | KEEP_DENORMALS | FLOAT_MODE;

    static final Instr[] NO_ARGS = {};
    private static final Op[] OPS = Op.values();

    private Op op;
    private final byte bits;
    private short flags;
    private int id;
    private int extent;
    private int mark;
    private long imm;
    private Instr[] args;
    private @Nullable Detail detail;
    private final Origin origin;
    private @Nullable String name;
    private @Nullable Instr replacement;

    @Nullable
    Block block;

    @Nullable
    Instr prev;

    @Nullable
    Instr next;

    Instr(int id, Op op, int bits, Instr[] args, Origin origin) {
        this.id = id;
        this.op = op;
        this.bits = (byte) bits;
        this.args = args;
        this.origin = origin;
    }

    /** Below {@link Shader#idBound}, for side tables. It holds until {@link Shader#renumber}. */
    public int id() {
        return id;
    }

    void setId(int id) {
        this.id = id;
    }

    public Op op() {
        return op;
    }

    /** The size of the result: 1, 8, 16, 32 or 64, or 0 where there is none or there are many. */
    public int bits() {
        return bits;
    }

    public Origin origin() {
        return origin;
    }

    /** The source's variable that holds this value, if the module was read with its names. */
    public @Nullable String name() {
        return name;
    }

    public Instr setName(@Nullable String name) {
        this.name = name;
        return this;
    }

    public int argCount() {
        return args.length;
    }

    public Instr arg(int index) {
        Instr arg = args[index];
        return arg.replacement == null ? arg : resolveArg(index);
    }

    private Instr resolveArg(int index) {
        Instr arg = args[index].current();
        args[index] = arg;
        return arg;
    }

    public void setArg(int index, Instr value) {
        args[index] = value;
    }

    /** Turns this into another operation with the same result. It takes the array. */
    public void rewrite(Op op, Instr... args) {
        this.op = op;
        this.args = args;
    }

    /** This value, or the one that has replaced it. */
    public Instr current() {
        Instr last = this;
        while (last.replacement != null) {
            last = last.replacement;
        }
        for (Instr step = this; step.replacement != null; ) {
            Instr following = step.replacement;
            step.replacement = last;
            step = following;
        }
        return last;
    }

    /** Makes every use a use of {@code value}, which must be visible to them, and removes this from its block. */
    public void replaceWith(Instr value) {
        replacement = value;
        if (name != null && value.name == null && !value.isFloating()) {
            value.name = name;
        }
        remove();
    }

    /** Takes it out of its block, if it is in one. {@link #next} still leads on, so a walk may remove where it stands. */
    public void remove() {
        if (block != null) {
            block.unlink(this);
        }
    }

    /** A constant's raw bits, an access's base, or what else the opcode says. */
    public long imm() {
        return imm;
    }

    public Instr setImm(long imm) {
        this.imm = imm;
        return this;
    }

    /** A second number, where the opcode has one. */
    public int extent() {
        return extent;
    }

    public Instr setExtent(int extent) {
        this.extent = extent;
        return this;
    }

    /** The ALU operation of an atomic, a reduction or a scan. It is kept in the extent. */
    public Op combiner() {
        return OPS[extent];
    }

    public Instr setCombiner(Op combiner) {
        return setExtent(combiner.index());
    }

    public @Nullable Detail detail() {
        return detail;
    }

    public Instr setDetail(@Nullable Detail detail) {
        this.detail = detail;
        return this;
    }

    public Resource resource() {
        return (Resource) Objects.requireNonNull(detail);
    }

    public Variable variable() {
        return (Variable) Objects.requireNonNull(detail);
    }

    public ImageAccess imageAccess() {
        return (ImageAccess) Objects.requireNonNull(detail);
    }

    public int flags() {
        return flags;
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    public Instr setFlags(int flags) {
        this.flags = (short) flags;
        return this;
    }

    /** A scratch number for whichever pass is running; see {@link Shader#newMark}. */
    public int mark() {
        return mark;
    }

    public void setMark(int mark) {
        this.mark = mark;
    }

    /** Works out this ALU instruction on raw bits. Operands that it does not have are ignored. */
    public long evaluate(long a, long b, long c) {
        return op.evaluate(flags, bits, arg(0).bits, a, b, c);
    }

    public boolean isConstant() {
        return op == Op.CONST;
    }

    /** Whether it is the constant with these raw bits. */
    public boolean isConstant(long raw) {
        return op == Op.CONST && imm == raw;
    }

    /** Whether it is a constant or undefined, and so belongs to no block. */
    public boolean isFloating() {
        return op == Op.CONST || op == Op.UNDEF;
    }

    /** Whether its result depends on its operands alone and it can be dropped when unused. */
    public boolean isPure() {
        return !op.hasEffect() && (!op.readsState() || has(READ_ONLY));
    }

    /** Whether it is in a block. */
    public boolean isPlaced() {
        return block != null;
    }

    public Block block() {
        return Objects.requireNonNull(block);
    }

    public @Nullable Instr next() {
        return next;
    }

    public @Nullable Instr prev() {
        return prev;
    }

    void insertArg(int index, Instr value) {
        Instr[] longer = new Instr[args.length + 1];
        System.arraycopy(args, 0, longer, 0, index);
        System.arraycopy(args, index, longer, index + 1, args.length - index);
        longer[index] = value;
        args = longer;
    }

    void removeArg(int index) {
        Instr[] shorter = new Instr[args.length - 1];
        System.arraycopy(args, 0, shorter, 0, index);
        System.arraycopy(args, index + 1, shorter, index, shorter.length - index);
        args = shorter;
    }

    @Override
    public String toString() {
        return "%" + id + " = " + op.label();
    }
}
