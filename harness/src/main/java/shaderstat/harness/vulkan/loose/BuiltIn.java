package shaderstat.harness.vulkan.loose;

/** The built-in variables that a partner stage reads or writes. */
final class BuiltIn {
    static final int POSITION = 0;
    static final int POINT_SIZE = 1;
    static final int CLIP_DISTANCE = 3;
    static final int CULL_DISTANCE = 4;
    static final int PRIMITIVE_ID = 7;
    static final int INVOCATION_ID = 8;
    static final int TESS_LEVEL_OUTER = 11;
    static final int TESS_LEVEL_INNER = 12;
    static final int TESS_COORD = 13;
    static final int FRAG_COORD = 15;
    static final int VERTEX_INDEX = 42;

    private BuiltIn() {}
}
