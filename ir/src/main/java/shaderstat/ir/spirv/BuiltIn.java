package shaderstat.ir.spirv;

/** The built-ins that we name, as the SPIR-V specification numbers them. */
public final class BuiltIn {
    public static final int INVOCATION_ID = 8;
    public static final int TESS_LEVEL_OUTER = 11;
    public static final int TESS_LEVEL_INNER = 12;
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
    public static final int SUBGROUP_EQ_MASK = 4416;
    public static final int SUBGROUP_GE_MASK = 4417;
    public static final int SUBGROUP_GT_MASK = 4418;
    public static final int SUBGROUP_LE_MASK = 4419;
    public static final int SUBGROUP_LT_MASK = 4420;
    public static final int SAMPLER_HEAP = 5122;
    public static final int RESOURCE_HEAP = 5123;

    private BuiltIn() {}
}
