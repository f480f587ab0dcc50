package shaderstat.passes.measure.registers;

import java.util.Arrays;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineLoop;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.MachineValue;

/** Where in the code each value is read, for choosing which to spill. */
final class NextUses {
    private static final int POSITION_BITS = 32;

    private final MachineProgram program;

    /** Each read as its value's id above its position, sorted. */
    private long[] reads = {};

    /** By block, and for the end: the position of its first instruction. */
    private int[] starts = {};

    NextUses(MachineProgram program) {
        this.program = program;
    }

    void collect() {
        starts = new int[program.blocks().size() + 1];
        long[] all = new long[64];
        int count = 0;
        int position = 0;
        for (MachineBlock block : program.blocks()) {
            for (int i = 0; i < block.size(); i++, position++) {
                for (MachineValue operand : block.get(i).operands()) {
                    if (operand.size() > 0) {
                        all = count < all.length ? all : Arrays.copyOf(all, count * 2);
                        all[count++] = key(operand, position);
                    }
                }
            }
            starts[block.index() + 1] = position;
        }
        reads = Arrays.copyOf(all, count);
        Arrays.sort(reads);
    }

    private static long key(MachineValue value, int position) {
        return (long) value.id() << POSITION_BITS | position;
    }

    /** A measure of how late the value is next read. Without {@link #collect}, the oldest value counts as the latest. */
    long after(MachineValue value, MachineBlock block, int index) {
        if (starts.length == 0) {
            return (long) program.valueCount() - value.id();
        }
        long next = firstFrom(value, starts[block.index()] + index);
        MachineLoop loop = block.loop();
        if (loop == null) {
            return next;
        }
        // What the loop reads on its next trip comes before all that follows the loop.
        int start = starts[loop.header().index()];
        int end = starts[loop.exit().index()];
        long again = firstFrom(value, start);
        return next < end ? next : again < end ? end + again - start : next + end;
    }

    private long firstFrom(MachineValue value, int position) {
        int found = Arrays.binarySearch(reads, key(value, position));
        int at = found >= 0 ? found : -found - 1;
        return at < reads.length && reads[at] >>> POSITION_BITS == value.id() ? (int) reads[at] : Integer.MAX_VALUE;
    }
}
