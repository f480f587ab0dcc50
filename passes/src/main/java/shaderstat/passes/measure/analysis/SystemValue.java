package shaderstat.passes.measure.analysis;

import static org.lwjgl.util.spvc.Spv.SpvBuiltInBaseInstance;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInBaseVertex;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInDeviceIndex;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInDrawIndex;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInFragCoord;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInGlobalInvocationId;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInInvocationId;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInLaunchSizeKHR;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInLocalInvocationId;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInNumSubgroups;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInNumWorkgroups;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInPatchVertices;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInSubgroupId;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInSubgroupSize;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInTessCoord;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInViewIndex;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInWorkgroupId;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInWorkgroupSize;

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

    final boolean divergent;
    final Unit unit;

    SystemValue(boolean divergent, Unit unit) {
        this.divergent = divergent;
        this.unit = unit;
    }

    static SystemValue of(int builtIn, long component, ShaderInfo info) {
        return switch (builtIn) {
            case SpvBuiltInNumWorkgroups,
                    SpvBuiltInWorkgroupSize,
                    SpvBuiltInWorkgroupId,
                    SpvBuiltInSubgroupSize,
                    SpvBuiltInPatchVertices,
                    SpvBuiltInBaseVertex,
                    SpvBuiltInBaseInstance,
                    SpvBuiltInDrawIndex,
                    SpvBuiltInDeviceIndex,
                    SpvBuiltInViewIndex,
                    SpvBuiltInLaunchSizeKHR -> UNIFORM;
            case SpvBuiltInNumSubgroups, SpvBuiltInSubgroupId -> PACKED_UNIFORM;
            case SpvBuiltInLocalInvocationId -> isFlat(component, info) ? UNIFORM : PER_LANE;
            case SpvBuiltInGlobalInvocationId -> isFlat(component, info) ? UNIFORM : DERIVED;
            // The hardware gives the reciprocal of w.
            case SpvBuiltInFragCoord -> component == 3 ? DERIVED : PER_LANE;
            case SpvBuiltInInvocationId, SpvBuiltInTessCoord -> PER_LANE;
            default -> DERIVED;
        };
    }

    /** Whether the workgroup is one invocation deep along this axis. */
    private static boolean isFlat(long axis, ShaderInfo info) {
        return (axis == 0 ? info.sizeX() : axis == 1 ? info.sizeY() : info.sizeZ()) == 1;
    }
}
