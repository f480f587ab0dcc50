package shaderstat.harness.vulkan.loose;

/** The execution modes that decide pipeline state, or that a partner stage declares. */
final class ExecutionMode {
    static final int SPACING_EQUAL = 1;
    static final int SPACING_FRACTIONAL_EVEN = 2;
    static final int SPACING_FRACTIONAL_ODD = 3;
    static final int VERTEX_ORDER_CW = 4;
    static final int VERTEX_ORDER_CCW = 5;
    static final int ORIGIN_UPPER_LEFT = 7;
    static final int LOCAL_SIZE = 17;
    static final int INPUT_POINTS = 19;
    static final int INPUT_LINES = 20;
    static final int INPUT_LINES_ADJACENCY = 21;
    static final int TRIANGLES = 22;
    static final int INPUT_TRIANGLES_ADJACENCY = 23;
    static final int QUADS = 24;
    static final int ISOLINES = 25;
    static final int OUTPUT_VERTICES = 26;
    static final int OUTPUT_PRIMITIVES = 5270;
    static final int OUTPUT_TRIANGLES = 5298;

    private ExecutionMode() {}
}
