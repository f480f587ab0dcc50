package shaderstat.ir.spirv;

/** The built-ins that the reader treats specially. */
final class BuiltIn {
    static final int TESS_LEVEL_OUTER = 11;
    static final int TESS_LEVEL_INNER = 12;
    static final int HELPER_INVOCATION = 23;
    static final int WORKGROUP_SIZE = 25;
    static final int LOCAL_INVOCATION_INDEX = 29;
    static final int SUBGROUP_LOCAL_INVOCATION_ID = 41;
    static final int SAMPLER_HEAP = 5122;
    static final int RESOURCE_HEAP = 5123;

    private BuiltIn() {}
}
