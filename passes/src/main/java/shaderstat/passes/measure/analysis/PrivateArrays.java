package shaderstat.passes.measure.analysis;

import java.util.ArrayList;
import java.util.List;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Variable;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.measure.flat.Listing;

/** Decides where each variable lives that the passes have left in the code. */
public final class PrivateArrays {
    /** A variable's place. */
    public enum Home {
        /** A dynamic index becomes a chain of selects. */
        REGISTERS,
        /** It only ever holds constants, so it is data that ships with the code. */
        TABLE,
        /** A table of so few small whole numbers that a literal holds them as bit fields. */
        PACKED,
        SCRATCH
    }

    /** Below this, selecting among the constants is cheaper than a load. */
    private static final int MIN_TABLE_BYTES = 16;

    /** Sixteen fields of four bits fill the longest literal. */
    private static final int MAX_PACKED = 16;

    /** What the accesses say of one variable. */
    public static final class Usage {
        public int firstAccess;
        public int lastAccess;
        public Home home = Home.REGISTERS;
        public boolean indexed;
        private int lowSlot = Integer.MAX_VALUE;
        private int highSlot;
        private int slotBytes = 1;

        private boolean onlyConstants = true;
        private boolean onlySmall = true;
        private int longestIndex;
        private boolean read;

        public int bytes() {
            return Math.max(0, highSlot - lowSlot) * slotBytes;
        }
    }

    private final Listing listing;
    private final Usage[] byIndex;
    private final List<Usage> all = new ArrayList<>();

    public PrivateArrays(Listing listing, Shader shader) {
        this.listing = listing;
        byIndex = new Usage[shader.variableCount()];
    }

    public void chooseHomes(GpuModel gpu) {
        for (int entry = 0; entry < listing.size(); entry++) {
            if (listing.op(entry) == Op.LOAD_VAR || listing.op(entry) == Op.STORE_VAR) {
                note(entry);
            }
        }
        for (Usage usage : all) {
            if (usage.indexed && usage.onlyConstants && usage.bytes() >= MIN_TABLE_BYTES) {
                usage.home = usage.onlySmall && usage.longestIndex < MAX_PACKED ? Home.PACKED : Home.TABLE;
            } else if (usage.indexed && usage.bytes() > gpu.limit(HardwareLimit.REGISTER_ARRAY_BYTES)) {
                usage.home = Home.SCRATCH;
            }
        }
    }

    private void note(int access) {
        Instr instr = listing.instr(access);
        Variable variable = instr.variable();
        Usage usage = byIndex[variable.index()];
        if (usage == null) {
            usage = new Usage();
            usage.firstAccess = access;
            byIndex[variable.index()] = usage;
            all.add(usage);
        }
        usage.lastAccess = access;
        int index = listing.operand(access, 0);
        boolean dynamic = !listing.isFloating(index);
        long low = Math.min(variable.slots() - 1, instr.imm() + (dynamic ? 0 : listing.imm(index)));
        long span = (dynamic ? instr.extent() : 0) + Math.max(1L, listing.arity(access) - 1);
        usage.lowSlot = (int) Math.min(usage.lowSlot, Math.max(0, low));
        usage.highSlot = (int) Math.max(usage.highSlot, Math.min(variable.slots(), low + span));
        usage.slotBytes = Math.max(usage.slotBytes, slotBytes(variable.bits(usage.lowSlot)));
        usage.indexed |= dynamic;
        usage.longestIndex = Math.max(usage.longestIndex, dynamic ? instr.extent() / strideOf(index) : 0);
        if (instr.op() == Op.LOAD_VAR) {
            usage.read = true;
            return;
        }
        usage.onlyConstants &= !dynamic && !usage.read;
        for (int i = 1; i < listing.arity(access); i++) {
            usage.onlyConstants &= listing.isFloating(listing.operand(access, i));
            usage.onlySmall &= isSmall(listing.imm(listing.operand(access, i)));
        }
    }

    private int strideOf(int index) {
        Op op = listing.op(index);
        boolean scales = (op == Op.IMUL || op == Op.ISHL) && listing.isConstant(listing.operand(index, 1));
        long factor = op == Op.ELEMENT ? listing.imm(index) : scales ? listing.imm(listing.operand(index, 1)) : 1;
        return Math.max(1, (int) (scales && op == Op.ISHL ? 1L << factor : factor));
    }

    /** As an integer or as a float. */
    private static boolean isSmall(long constant) {
        float real = Float.intBitsToFloat((int) constant);
        return Math.abs((int) constant) <= MAX_PACKED || (real == Math.rint(real) && Math.abs(real) <= MAX_PACKED);
    }

    private static int slotBytes(int bits) {
        return bits == 1 ? Integer.BYTES : bits / Byte.SIZE;
    }

    public Usage of(int access) {
        return byIndex[listing.instr(access).variable().index()];
    }

    public List<Usage> all() {
        return all;
    }

    public long scratchBytesPerLane() {
        long bytes = 0;
        for (Usage usage : all) {
            bytes += usage.home == Home.SCRATCH ? usage.bytes() : 0;
        }
        return bytes;
    }
}
