package shaderstat.passes.measure;

import shaderstat.ir.ShaderInfo;

/** How a built-in input reaches a shader. */
enum SystemValue {
    /** The same for a whole wave, and in an SGPR from the start. */
    UNIFORM(false, Unit.NONE),
    /** The same for a whole wave, and cut out of a packed SGPR. */
    PACKED_UNIFORM(false, Unit.SALU),
    /** In a VGPR from the start. */
    PER_LANE(true, Unit.NONE),
    /** Worked out from those with about one instruction. */
    DERIVED(true, Unit.VALU);

    // SPIR-V's BuiltIn numbers.
    static final int POSITION = 0;
    static final int POINT_SIZE = 1;
    private static final int INVOCATION_ID = 8;
    private static final int TESS_COORD = 13;
    private static final int PATCH_VERTICES = 14;
    private static final int FRAG_COORD = 15;
    private static final int NUM_WORKGROUPS = 24;
    private static final int WORKGROUP_SIZE = 25;
    private static final int WORKGROUP_ID = 26;
    private static final int LOCAL_INVOCATION_ID = 27;
    private static final int GLOBAL_INVOCATION_ID = 28;
    private static final int SUBGROUP_SIZE = 36;
    private static final int NUM_SUBGROUPS = 38;
    private static final int SUBGROUP_ID = 40;
    private static final int BASE_VERTEX = 4424;
    private static final int BASE_INSTANCE = 4425;
    private static final int DRAW_INDEX = 4426;
    private static final int DEVICE_INDEX = 4438;
    private static final int VIEW_INDEX = 4440;
    private static final int LAUNCH_SIZE = 5320;

    final boolean divergent;
    final Unit unit;

    SystemValue(boolean divergent, Unit unit) {
        this.divergent = divergent;
        this.unit = unit;
    }

    static SystemValue of(int builtIn, long component, ShaderInfo info) {
        return switch (builtIn) {
            case NUM_WORKGROUPS,
                    WORKGROUP_SIZE,
                    WORKGROUP_ID,
                    SUBGROUP_SIZE,
                    PATCH_VERTICES,
                    BASE_VERTEX,
                    BASE_INSTANCE,
                    DRAW_INDEX,
                    DEVICE_INDEX,
                    VIEW_INDEX,
                    LAUNCH_SIZE -> UNIFORM;
            case NUM_SUBGROUPS, SUBGROUP_ID -> PACKED_UNIFORM;
            case LOCAL_INVOCATION_ID -> isFlat(component, info) ? UNIFORM : PER_LANE;
            case GLOBAL_INVOCATION_ID -> isFlat(component, info) ? UNIFORM : DERIVED;
            // The hardware gives the reciprocal of w.
            case FRAG_COORD -> component == 3 ? DERIVED : PER_LANE;
            case INVOCATION_ID, TESS_COORD -> PER_LANE;
            default -> DERIVED;
        };
    }

    /** Whether the workgroup is one invocation deep along this axis. */
    private static boolean isFlat(long axis, ShaderInfo info) {
        return (axis == 0 ? info.sizeX() : axis == 1 ? info.sizeY() : info.sizeZ()) == 1;
    }
}
