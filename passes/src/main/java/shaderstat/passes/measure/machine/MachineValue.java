package shaderstat.passes.measure.machine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;

/**
 * A value that one instruction or phi defines. A VGPR value is always one register: a vector or a 64-bit number is
 * several values, which an instruction may need side by side.
 *
 * <p>A value keeps one register for life. Where the allocator moves or reloads it, the code goes on with a new value of
 * the same id.
 */
public final class MachineValue {
    public static final int NO_REGISTER = -1;
    public static final MachineValue[] NONE = {};

    private final int id;
    private final Bank bank;
    private final int size;
    private final int block;
    private final @Nullable Instr source;
    private int register = NO_REGISTER;
    private int end = NO_REGISTER;
    private boolean inMemory;

    MachineValue(int id, Bank bank, int size, int block, @Nullable Instr source) {
        this.id = id;
        this.bank = bank;
        this.size = size;
        this.block = block;
        this.source = source;
    }

    /** The first of some values, in an array of their own. See {@link MachineBlock} on {@code Arrays.copyOf}. */
    public static MachineValue[] copyOf(MachineValue[] values, int length) {
        MachineValue[] copy = new MachineValue[length];
        System.arraycopy(values, 0, copy, 0, Math.min(length, values.length));
        return copy;
    }

    public static MachineValue[] arrayOf(List<MachineValue> values) {
        return values.toArray(new MachineValue[values.size()]);
    }

    /** Below {@link MachineProgram#valueCount}, for side tables. */
    public int id() {
        return id;
    }

    public Bank bank() {
        return bank;
    }

    public boolean isVector() {
        return bank == Bank.VECTOR;
    }

    /** In registers; 0 for a constant and for the condition bit, which are never allocated. */
    public int size() {
        return size;
    }

    /** The index of the block that defines it. */
    public int block() {
        return block;
    }

    /** The shader's value that it holds, if any. */
    public @Nullable Instr source() {
        return source;
    }

    /** The first of its registers, in {@link MachineProgram}'s numbering. */
    public int register() {
        return register;
    }

    public void setRegister(int register) {
        this.register = register;
        end = register < 0 ? register : register + Math.max(1, size);
    }

    /** Just past its last register. The condition bit has no size, but takes one here. */
    public int end() {
        return end;
    }

    /** Whether it has been spilled on the way here, so that giving up its register takes no store. */
    public boolean isInMemory() {
        return inMemory;
    }

    /** The same value in another place. */
    public MachineValue at(int newRegister, boolean spilled) {
        MachineValue moved = new MachineValue(id, bank, size, block, source);
        moved.setRegister(newRegister);
        moved.inMemory = spilled;
        return moved;
    }
}
