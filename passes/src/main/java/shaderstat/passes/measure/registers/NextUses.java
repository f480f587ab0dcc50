package shaderstat.passes.measure.registers;

import java.util.Arrays;
import shaderstat.ir.IntList;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineLoop;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.MachineValue;

/** Where in the code each value is read, for choosing which to spill. */
final class NextUses {
    private final MachineProgram program;

    /** The positions of all reads, value by value; and by id, and for the end, where those of a value start. */
    private int[] reads = {};

    private int[] firstReads = {};

    /** By block, and for the end: the position of its first instruction. */
    private int[] starts = {};

    NextUses(MachineProgram program) {
        this.program = program;
    }

    void collect() {
        starts = new int[program.blocks().size() + 1];
        firstReads = new int[program.valueCount() + 1];
        IntList ids = new IntList();
        IntList positions = new IntList();
        int position = 0;
        for (MachineBlock block : program.blocks()) {
            for (int i = 0; i < block.size(); i++, position++) {
                for (MachineValue operand : block.get(i).operands()) {
                    if (operand.size() > 0) {
                        firstReads[operand.id()]++;
                        ids.add(operand.id());
                        positions.add(position);
                    }
                }
            }
            starts[block.index() + 1] = position;
        }
        for (int id = 1; id < firstReads.length; id++) {
            firstReads[id] += firstReads[id - 1];
        }
        reads = new int[ids.size()];
        for (int read = reads.length - 1; read >= 0; read--) {
            reads[--firstReads[ids.get(read)]] = positions.get(read);
        }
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
        int end = firstReads[value.id() + 1];
        int found = Arrays.binarySearch(reads, firstReads[value.id()], end, position);
        int at = found >= 0 ? found : -found - 1;
        return at < end ? reads[at] : Integer.MAX_VALUE;
    }
}
