package shaderstat.passes.measure.analysis;

import shaderstat.ir.ShaderInfo;
import shaderstat.ir.spirv.BuiltIn;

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

    final boolean divergent;
    final Unit unit;

    SystemValue(boolean divergent, Unit unit) {
        this.divergent = divergent;
        this.unit = unit;
    }

    static SystemValue of(int builtIn, long component, ShaderInfo info) {
        return switch (builtIn) {
            case BuiltIn.NUM_WORKGROUPS,
                    BuiltIn.WORKGROUP_SIZE,
                    BuiltIn.WORKGROUP_ID,
                    BuiltIn.SUBGROUP_SIZE,
                    BuiltIn.PATCH_VERTICES,
                    BuiltIn.BASE_VERTEX,
                    BuiltIn.BASE_INSTANCE,
                    BuiltIn.DRAW_INDEX,
                    BuiltIn.DEVICE_INDEX,
                    BuiltIn.VIEW_INDEX,
                    BuiltIn.LAUNCH_SIZE -> UNIFORM;
            case BuiltIn.NUM_SUBGROUPS, BuiltIn.SUBGROUP_ID -> PACKED_UNIFORM;
            case BuiltIn.LOCAL_INVOCATION_ID -> isFlat(component, info) ? UNIFORM : PER_LANE;
            case BuiltIn.GLOBAL_INVOCATION_ID -> isFlat(component, info) ? UNIFORM : DERIVED;
            // The hardware gives the reciprocal of w.
            case BuiltIn.FRAG_COORD -> component == 3 ? DERIVED : PER_LANE;
            case BuiltIn.INVOCATION_ID, BuiltIn.TESS_COORD -> PER_LANE;
            default -> DERIVED;
        };
    }

    /** Whether the workgroup is one invocation deep along this axis. */
    private static boolean isFlat(long axis, ShaderInfo info) {
        return (axis == 0 ? info.sizeX() : axis == 1 ? info.sizeY() : info.sizeZ()) == 1;
    }
}
