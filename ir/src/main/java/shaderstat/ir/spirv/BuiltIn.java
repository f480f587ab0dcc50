package shaderstat.ir.spirv;

/** The built-ins that the reader treats specially. */
final class BuiltIn {
    static final int TESS_LEVEL_OUTER = 11;
    static final int TESS_LEVEL_INNER = 12;
    static final int HELPER_INVOCATION = 23;
    static final int WORKGROUP_SIZE = 25;
    static final int SUBGROUP_LOCAL_INVOCATION_ID = 41;

    private BuiltIn() {}
}
