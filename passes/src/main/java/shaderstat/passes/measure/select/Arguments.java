package shaderstat.passes.measure.select;

/** Keys for the values that arrive in registers. Each kind has a range of its own. */
final class Arguments {
    static final int BASE_VERTEX = 0;
    static final int INPUT_BASE = 1;
    static final int PRIMITIVE_VERTICES = 2;
    static final int MORE_PRIMITIVE_VERTICES = 3;

    static final int PIXEL = 4;
    static final int LAYER = 5;

    /** The keys above, and then the kinds below, take turns. */
    private static final int FIXED_KEYS = 8;

    private static final int KINDS = 16;

    private Arguments() {}

    static int table(int set) {
        return key(1, set);
    }

    static int pushConstant(long dword) {
        return key(2, (int) dword);
    }

    static int builtIn(int builtIn, long component) {
        return key(3, builtIn * 4 + (int) (component & 3));
    }

    /** One of the two coordinates for inputs with these qualifiers. */
    static int barycentric(int qualifiers, int coordinate) {
        return key(4, qualifiers * 2 + coordinate);
    }

    private static int key(int kind, int number) {
        return number * KINDS + FIXED_KEYS + kind;
    }
}
