package shaderstat.ir;

/**
 * Something outside the invocation that a shader reads or writes.
 *
 * @param set the descriptor set, or {@link #NONE}
 * @param binding the binding in that set; for a payload, a number that tells it from the others; else {@link #NONE}
 * @param builtIn the SPIR-V {@code BuiltIn} number of an input or output, or {@link #NONE}
 * @param qualifiers the constants below, or-ed together
 */
public record Resource(Space space, int set, int binding, int builtIn, int qualifiers) implements Detail {
    public static final int NONE = -1;

    public static final int FLAT = 1;
    public static final int NO_PERSPECTIVE = 1 << 1;
    public static final int CENTROID = 1 << 2;
    public static final int SAMPLE = 1 << 3;
    public static final int PATCH = 1 << 4;
    public static final int PER_PRIMITIVE = 1 << 5;

    /** An input or output with a copy for each vertex or primitive, which the handle picks. */
    public static final int ARRAYED = 1 << 6;

    /** The second source of a blend. */
    public static final int SECOND_SOURCE = 1 << 7;

    /** An image that other invocations may be writing. */
    public static final int COHERENT = 1 << 8;

    public static final Resource SHARED = of(Space.SHARED);
    public static final Resource GLOBAL = of(Space.GLOBAL);

    public static Resource of(Space space) {
        return new Resource(space, NONE, NONE, NONE, 0);
    }

    public static Resource systemValue(int builtIn) {
        return new Resource(Space.INPUT, NONE, NONE, builtIn, 0);
    }

    public boolean has(int qualifier) {
        return (qualifiers & qualifier) != 0;
    }

    // Written out because the generated methods are slow until the JIT has compiled them, and CSE calls them early.
    @Override
    public boolean equals(Object other) {
        return other instanceof Resource that
                && space == that.space
                && set == that.set
                && binding == that.binding
                && builtIn == that.builtIn
                && qualifiers == that.qualifiers;
    }

    @Override
    public int hashCode() {
        return ((set * 31 + binding) * 31 + builtIn) * 31 + qualifiers;
    }
}
