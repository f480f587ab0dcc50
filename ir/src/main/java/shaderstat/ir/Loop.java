package shaderstat.ir;

import org.jspecify.annotations.Nullable;

/**
 * Repeats its body, then its continue construct if it has one, until a {@code break}.
 *
 * <ul>
 *   <li>A phi at the top of the body has the operands {@code [entry, back edge]}.
 *   <li>A phi after the loop has an operand for each of {@link #breaks}, in that order.
 *   <li>Only a loop with a continue construct may have a {@code continue}, and only in its body. A phi at the top of the
 *       construct has an operand for each of {@link #continues}, and then one for the end of the body. The construct
 *       sees the body's values, its phis included, through such phis alone. It may break.
 * </ul>
 */
public final class Loop extends Construct {
    /** What the source asks of unrolling. */
    public enum Hint {
        NONE,
        UNROLL,
        DONT_UNROLL
    }

    private final Region body = new Region(this);
    private @Nullable Region continueConstruct;
    private final Label breaks = new Label(this);
    private final Label continues = new Label(this);
    private final Hint hint;
    private boolean partiallyUnrolled;
    private boolean inverted;

    public Loop(Hint hint, Origin origin) {
        super(origin);
        this.hint = hint;
    }

    public Region body() {
        return body;
    }

    public Block header() {
        return body.first();
    }

    public @Nullable Region continueConstruct() {
        return continueConstruct;
    }

    /** The continue construct, which is made empty if there was none. */
    public Region addContinueConstruct() {
        if (continueConstruct == null) {
            continueConstruct = new Region(this);
        }
        return continueConstruct;
    }

    /** Forgets the continue construct, once its contents have been moved or deleted. */
    public void dropContinueConstruct() {
        continueConstruct = null;
    }

    /** The region whose end is the back edge. */
    public Region latch() {
        return continueConstruct == null ? body : continueConstruct;
    }

    public Label breaks() {
        return breaks;
    }

    public Label continues() {
        return continues;
    }

    public Hint hint() {
        return hint;
    }

    /** Whether iterations have been peeled off it on a guess, which is done once only. */
    public boolean isPartiallyUnrolled() {
        return partiallyUnrolled;
    }

    public void setPartiallyUnrolled(boolean partiallyUnrolled) {
        this.partiallyUnrolled = partiallyUnrolled;
    }

    /** Whether its test has moved from the top to the end, so that it goes round once less than its source does. */
    public boolean isInverted() {
        return inverted;
    }

    public void setInverted(boolean inverted) {
        this.inverted = inverted;
    }

    @Override
    public boolean fallsThrough() {
        return breaks.jumpCount() > 0;
    }
}
