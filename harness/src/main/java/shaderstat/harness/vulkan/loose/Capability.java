package shaderstat.harness.vulkan.loose;

/** The capabilities that decide pipeline state, or that a partner stage declares. */
final class Capability {
    static final int SHADER = 1;
    static final int TESSELLATION = 3;
    static final int FLOAT16 = 9;
    static final int FLOAT64 = 10;
    static final int INT64 = 11;
    static final int INT16 = 22;
    static final int TESSELLATION_POINT_SIZE = 23;
    static final int GEOMETRY_POINT_SIZE = 24;
    static final int CLIP_DISTANCE = 32;
    static final int CULL_DISTANCE = 33;
    static final int SAMPLE_RATE_SHADING = 35;
    static final int INPUT_OUTPUT_16 = 4436;
    static final int MULTI_VIEW = 4439;
    static final int MESH_SHADING = 5283;

    private Capability() {}
}
