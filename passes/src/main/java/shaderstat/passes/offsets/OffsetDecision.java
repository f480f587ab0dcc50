package shaderstat.passes.offsets;

import java.util.Locale;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;
import shaderstat.ir.Space;
import shaderstat.passes.Decision;
import shaderstat.passes.PassContext;

/**
 * What became of the constants in one access's offset.
 *
 * @param bytes what was folded, or what was left
 * @param base the access's base afterwards
 */
public record OffsetDecision(Origin origin, Op op, Space space, Outcome outcome, long bytes, long base)
        implements Decision {
    /** Whether the constants moved and, if not, what kept them. */
    public enum Outcome {
        FOLDED,
        PAST_LIMIT,
        MAY_WRAP
    }

    @Override
    public boolean applied() {
        return outcome == Outcome.FOLDED;
    }

    /** For example {@code shared load}. */
    public String access() {
        return (space.name().toLowerCase(Locale.ROOT) + " " + op.label()).replace('_', ' ');
    }

    @Override
    public String describe(PassContext context) {
        return switch (outcome) {
            case FOLDED -> "folded " + bytes + " bytes, to base " + base;
            case PAST_LIMIT ->
                (int) bytes < 0
                        ? "not folded: " + (int) bytes + " is negative, and a base is unsigned"
                        : "not folded: base " + base + " + " + bytes + " = " + (base + bytes) + ", limit "
                                + context.gpu().offsets(space).max();
            case MAY_WRAP ->
                "not folded: adding " + (int) bytes + " may wrap, and the hardware adds the base without wrapping";
        };
    }
}
