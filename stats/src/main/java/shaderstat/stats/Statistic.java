package shaderstat.stats;

/**
 * One figure that a compiler reports for a shader. Get them from a {@link Catalogue}.
 *
 * @param name what reports print
 * @param key equal for all spellings of one statistic, so two runs' columns are matched by it
 * @param isCount whether it is known never to have a fraction
 * @param order the place in reports; statistics of equal order stay as they were met
 */
public record Statistic(String name, String key, Direction direction, Kind kind, boolean isCount, int order) {
    static final int UNORDERED = Integer.MAX_VALUE;

    /** Which way is better. */
    public enum Direction {
        LOWER,
        HIGHER,
        NEITHER
    }

    /** What a comparison does with it. */
    public enum Kind {
        /** Summed and reported; a difference makes the shader affected. */
        MEASURE,
        /** Identifies the final code: never summed or printed, but a difference makes the shader affected. */
        CODE_HASH,
        /** Stored and exported, and no part of a comparison. */
        INFORMATIONAL,
        /** Informational, and different in every run, as compile time is. Runs cannot share it, so it is stored apart. */
        TIMING,
        /** Not kept. */
        IGNORED
    }

    public boolean isHash() {
        return kind == Kind.CODE_HASH;
    }

    /** Whether it has a place in the standard catalogue. */
    public boolean isCatalogued() {
        return order != UNORDERED;
    }

    /** Whether a difference in it makes a shader affected. */
    public boolean affects() {
        return kind == Kind.MEASURE || kind == Kind.CODE_HASH;
    }

    /** The same statistic under its source's own name and in its source's order. */
    public Statistic shownAs(String shown) {
        return new Statistic(shown, key, direction, kind, isCount, UNORDERED);
    }
}
