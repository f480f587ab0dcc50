package shaderstat.ir.spirv;

/** The decorations that the reader heeds. */
final class Decoration {
    static final int SPEC_ID = 1;
    static final int BLOCK = 2;
    static final int BUFFER_BLOCK = 3;
    static final int ROW_MAJOR = 4;
    static final int ARRAY_STRIDE = 6;
    static final int MATRIX_STRIDE = 7;
    static final int BUILT_IN = 11;
    static final int NO_PERSPECTIVE = 13;
    static final int FLAT = 14;
    static final int PATCH = 15;
    static final int CENTROID = 16;
    static final int SAMPLE = 17;
    static final int VOLATILE = 21;
    static final int COHERENT = 23;
    static final int NON_WRITABLE = 24;
    static final int LOCATION = 30;
    static final int COMPONENT = 31;
    static final int INDEX = 32;
    static final int BINDING = 33;
    static final int DESCRIPTOR_SET = 34;
    static final int OFFSET = 35;
    static final int NO_CONTRACTION = 42;
    static final int NO_UNSIGNED_WRAP = 4470;
    static final int PER_PRIMITIVE_EXT = 5271;
    static final int PER_VERTEX_KHR = 5285;
    static final int NON_UNIFORM = 5300;

    private Decoration() {}
}
