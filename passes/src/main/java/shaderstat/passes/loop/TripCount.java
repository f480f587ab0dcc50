package shaderstat.passes.loop;

/**
 * How often a loop goes round before it is left. A test at the bottom of the body makes that one less than the number
 * of times that the body runs.
 *
 * @param why the reason that it is unknown, else empty
 */
public record TripCount(Kind kind, long trips, String why) {
    /** From the most to the least that is known. */
    public enum Kind {
        EXACT,
        /** The loop may be left sooner, but never later. */
        BOUNDED,
        /** An array's length stands in for the limit. Nothing is promised. */
        GUESSED,
        UNKNOWN
    }

    static TripCount exact(long trips) {
        return new TripCount(Kind.EXACT, trips, "");
    }

    static TripCount unknown(String why) {
        return new TripCount(Kind.UNKNOWN, 0, why);
    }

    public boolean isExact() {
        return kind == Kind.EXACT;
    }

    /** Whether the loop is certain to be left after {@link #trips} at the latest. */
    public boolean isCertain() {
        return kind == Kind.EXACT || kind == Kind.BOUNDED;
    }

    /** The same number with no more certainty than {@code weaker}. */
    TripCount atBest(Kind weaker) {
        return kind.compareTo(weaker) >= 0 ? this : new TripCount(weaker, trips, why);
    }

    /** The count of a loop that is left as soon as either of two conditions holds. */
    TripCount or(TripCount other) {
        if (isCertain() && other.isCertain()) {
            return (trips <= other.trips ? this : other).atBest(isExact() ? other.kind : kind);
        }
        return (kind.compareTo(other.kind) <= 0 ? this : other).atBest(Kind.BOUNDED);
    }

    public String describe() {
        return switch (kind) {
            case EXACT -> Long.toString(trips);
            case BOUNDED -> "at most " + trips;
            case GUESSED -> trips + ", guessed from the length of an array";
            case UNKNOWN -> "unknown";
        };
    }
}
