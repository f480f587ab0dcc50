package shaderstat.ir.spirv;

/** The built-ins that we name, as the SPIR-V specification numbers them. */
public final class BuiltIn {
    public static final int POSITION = 0;
    public static final int POINT_SIZE = 1;
    public static final int CLIP_DISTANCE = 3;
    public static final int CULL_DISTANCE = 4;
    public static final int PRIMITIVE_ID = 7;
    public static final int INVOCATION_ID = 8;
    public static final int TESS_LEVEL_OUTER = 11;
    public static final int TESS_LEVEL_INNER = 12;
    public static final int TESS_COORD = 13;
    public static final int PATCH_VERTICES = 14;
    public static final int FRAG_COORD = 15;
    public static final int HELPER_INVOCATION = 23;
    public static final int NUM_WORKGROUPS = 24;
    public static final int WORKGROUP_SIZE = 25;
    public static final int WORKGROUP_ID = 26;
    public static final int LOCAL_INVOCATION_ID = 27;
    public static final int GLOBAL_INVOCATION_ID = 28;
    public static final int LOCAL_INVOCATION_INDEX = 29;
    public static final int SUBGROUP_SIZE = 36;
    public static final int NUM_SUBGROUPS = 38;
    public static final int SUBGROUP_ID = 40;
    public static final int SUBGROUP_LOCAL_INVOCATION_ID = 41;
    public static final int VERTEX_INDEX = 42;
    public static final int SUBGROUP_EQ_MASK = 4416;
    public static final int SUBGROUP_GE_MASK = 4417;
    public static final int SUBGROUP_GT_MASK = 4418;
    public static final int SUBGROUP_LE_MASK = 4419;
    public static final int SUBGROUP_LT_MASK = 4420;
    public static final int BASE_VERTEX = 4424;
    public static final int BASE_INSTANCE = 4425;
    public static final int DRAW_INDEX = 4426;
    public static final int DEVICE_INDEX = 4438;
    public static final int VIEW_INDEX = 4440;
    public static final int SAMPLER_HEAP = 5122;
    public static final int RESOURCE_HEAP = 5123;
    public static final int LAUNCH_SIZE = 5320;

    private BuiltIn() {}
}
