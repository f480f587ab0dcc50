package shaderstat.passes.measure.machine;

import org.jspecify.annotations.Nullable;

/** The blocks from a loop's header up to its exit, which is the first block after them. */
public record MachineLoop(
        MachineBlock header, MachineBlock exit, @Nullable MachineLoop outer, int depth) {
    public boolean contains(int block) {
        return block >= header.index() && block < exit.index();
    }
}
