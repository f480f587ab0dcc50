package shaderstat.passes.loop;

import shaderstat.ir.If;
import shaderstat.ir.Region;

/**
 * An {@code if} at the top level of a loop's body, one side of which ends in {@code break}.
 *
 * @param side that side
 * @param count when it is taken, if no other exit comes first
 */
public record LoopExit(If branch, int side, TripCount count) {
    public Region leaving() {
        return branch.side(side);
    }

    public Region staying() {
        return branch.side(1 - side);
    }
}
