package shaderstat.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An element of a {@link Region}. */
public abstract sealed class Node permits Block, Construct {
    @Nullable
    Region region;

    @Nullable
    Node prev;

    @Nullable
    Node next;

    private int mark;

    public final Region region() {
        return Objects.requireNonNull(region);
    }

    public final @Nullable Node prev() {
        return prev;
    }

    public final @Nullable Node next() {
        return next;
    }

    /** A scratch number for whichever pass is running; see {@link Shader#newMark}. */
    public final int mark() {
        return mark;
    }

    public final void setMark(int mark) {
        this.mark = mark;
    }
}
