package shaderstat.ir;

import java.util.Objects;

/** An {@code if} or a loop. In a region it always stands between two blocks. */
public abstract sealed class Construct extends Node permits If, Loop {
    private final Origin origin;

    Construct(Origin origin) {
        this.origin = origin;
    }

    public final Origin origin() {
        return origin;
    }

    public final Block before() {
        return (Block) Objects.requireNonNull(prev);
    }

    /** The block that holds the phis of the values that leave the construct. */
    public final Block after() {
        return (Block) Objects.requireNonNull(next);
    }

    /** Whether control can reach the block after it. */
    public abstract boolean fallsThrough();
}
