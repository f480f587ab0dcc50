package shaderstat.passes.measure.machine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Origin;
import shaderstat.passes.gpu.Cost;

/** A machine instruction. The results of a memory instruction lie in consecutive registers. */
public final class MachineInstr {
    /** The most operands that one may have, which is as many as its mask of kills has bits. */
    public static final int MAX_OPERANDS = Long.SIZE;

    /** It stays although nothing reads its results. */
    public static final int EFFECT = 1;

    /** It changes which lanes run, or where: nothing is moved past it. */
    public static final int FIXED = 1 << 1;

    /** It keeps its order among the accesses to writable buffers and images, or among those to shared memory. */
    public static final int ORDERED_GLOBAL = 1 << 2;

    public static final int ORDERED_SHARED = 1 << 3;
    public static final int TEXTURE = 1 << 4;

    /** A scalar load through a buffer's descriptor, and one that also has a dynamic offset, which may miss the cache. */
    public static final int SCALAR_BUFFER = 1 << 5;

    public static final int MAY_MISS = 1 << 6;

    /** A load that helper lanes sit out. */
    public static final int SKIPS_HELPERS = 1 << 7;

    /** It has a short form in which the result replaces the last operand. */
    public static final int ACCUMULATES = 1 << 8;

    /** Simple float work, for which some chips have a second ALU. */
    public static final int DUAL_ISSUE = 1 << 9;

    public static final int INTERPOLATES = 1 << 10;
    public static final int POSITION = 1 << 11;

    /** Its tuple of operands is better side by side, but need not be. */
    public static final int LOOSE_TUPLE = 1 << 12;

    /** A branch that is taken when no lane is active, and one that is always taken. */
    public static final int IF_NO_LANES = 1 << 13;

    public static final int ALWAYS = 1 << 14;

    /** It switches to the lanes of an else side, and is not needed if that side turns out empty. */
    public static final int OPENS_ELSE = 1 << 15;

    /** A branch that is taken once all lanes have jumped. */
    public static final int LEAVES_LOOP = 1 << 16;

    /** It writes halves of a register, and so does not take over that of an operand. */
    public static final int WRITES_HALVES = 1 << 17;

    /** It takes a loaded vector apart, and exists only while loads are scheduled. */
    public static final int SPLIT = 1 << 18;

    private static final int WORD = 4;

    private final InstrClass kind;
    private final Origin origin;
    private final MachineValue[] results;
    private final MachineValue[] operands;
    private final boolean load;
    private String name;
    private int flags;
    private int bytes;
    private int clause;
    private int tupleStart;
    private int tupleLength;
    private @Nullable MachineBlock target;
    private @Nullable Cost run;

    private long kills;
    private int vgprChange;
    private int sgprChange;
    private int vgprs;
    private int sgprs;
    private int vgprsAfter;
    private int sgprsAfter;

    public MachineInstr(InstrClass kind, String name, Origin origin, MachineValue[] results, MachineValue[] operands) {
        this.kind = kind;
        this.name = name;
        this.origin = origin;
        this.results = results;
        this.operands = operands;
        load = kind.isMemory() && results.length > 0;
        boolean twoWords = kind == InstrClass.EXPORT || (kind.isMemory() && kind != InstrClass.PARAMETER_LOAD);
        bytes = twoWords ? 2 * WORD : WORD;
    }

    /** One that names no register. */
    public static MachineInstr bare(InstrClass kind, String name, Origin origin) {
        return new MachineInstr(kind, name, origin, MachineValue.NONE, MachineValue.NONE);
    }

    public InstrClass kind() {
        return kind;
    }

    public String name() {
        return name;
    }

    public void rename(String newName) {
        name = newName;
    }

    public Origin origin() {
        return origin;
    }

    /** The instruction's own array, as is that of {@link #operands}. */
    public MachineValue[] results() {
        return results;
    }

    public MachineValue[] operands() {
        return operands;
    }

    public boolean has(int anyOfFlags) {
        return (flags & anyOfFlags) != 0;
    }

    public int flags() {
        return flags;
    }

    public MachineInstr with(int moreFlags) {
        flags |= moreFlags;
        return this;
    }

    public boolean isLoad() {
        return load;
    }

    public int bytes() {
        return bytes;
    }

    /** For a literal, or the long form of an instruction. */
    public MachineInstr addWords(int words) {
        bytes += words * WORD;
        return this;
    }

    /** Says what it reads through, by any number but 0. */
    public MachineInstr inClause(int key) {
        clause = key;
        return this;
    }

    /** Whether the two are likely to touch the same cache lines, and so are best issued back to back. */
    public boolean formsClauseWith(MachineInstr other) {
        return clause != 0
                && clause == other.clause
                && kind == other.kind
                && (results.length == 0) == (other.results.length == 0);
    }

    /** Asks for these operands in consecutive VGPRs. */
    public MachineInstr withTuple(int start, int length) {
        tupleStart = start;
        tupleLength = length > 1 ? length : 0;
        return this;
    }

    public int tupleStart() {
        return tupleStart;
    }

    public int tupleLength() {
        return tupleLength;
    }

    /** Where a branch goes, if that is known. */
    public @Nullable MachineBlock target() {
        return target;
    }

    public void setTarget(MachineBlock block) {
        target = block;
    }

    /** What a {@link InstrClass#RUN} holds. */
    public Cost run() {
        return Objects.requireNonNull(run);
    }

    public MachineInstr withRun(Cost cost) {
        run = cost;
        return this;
    }

    /** Whether nothing after it reads that operand. Of equal operands, only the first counts as killed. */
    public boolean kills(int operand) {
        return (kills >>> operand & 1) != 0;
    }

    public void setKills(long mask) {
        kills = mask;
    }

    /** The registers that are in use while it runs. */
    public int vgprs() {
        return vgprs;
    }

    public int sgprs() {
        return sgprs;
    }

    /** The registers that are live after it. */
    public int vgprsAfter() {
        return vgprsAfter;
    }

    public int sgprsAfter() {
        return sgprsAfter;
    }

    /** How many more are live after it than before. */
    public int vgprChange() {
        return vgprChange;
    }

    public int sgprChange() {
        return sgprChange;
    }

    public void setVgprs(int before, int during, int after) {
        vgprChange = after - before;
        vgprs = during;
        vgprsAfter = after;
    }

    public void setSgprs(int before, int during, int after) {
        sgprChange = after - before;
        sgprs = during;
        sgprsAfter = after;
    }

    /** Updates its pressure for a new place, where this many registers are live before it. */
    public void follow(int vgprsBefore, int sgprsBefore) {
        int moreVgprs = vgprsBefore + vgprChange - vgprsAfter;
        int moreSgprs = sgprsBefore + sgprChange - sgprsAfter;
        vgprs += moreVgprs;
        vgprsAfter += moreVgprs;
        sgprs += moreSgprs;
        sgprsAfter += moreSgprs;
    }
}
