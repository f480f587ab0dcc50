package shaderstat.ir.interpret;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.OptionalLong;
import shaderstat.ir.Bits;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Stage;

/** The built-in inputs that must agree with an invocation's place. The workgroup is the only one of its dispatch. */
final class SystemValues {
    private SystemValues() {}

    /** Empty for a built-in that gets a stand-in, as any other input does. */
    static OptionalLong of(Workgroup group, int lane, int builtIn, long component) {
        ShaderInfo info = group.program.info;
        int width = group.subgroupSize;
        long own = 1L << (lane % width);
        long all = Bits.mask(Math.min(width, Long.SIZE));
        long value =
                switch (builtIn) {
                    case SpvBuiltInInvocationId -> info.stage() == Stage.TCS ? lane : -1;
                    case SpvBuiltInHelperInvocation, SpvBuiltInWorkgroupId -> 0;
                    case SpvBuiltInNumWorkgroups -> 1;
                    case SpvBuiltInWorkgroupSize -> pick(component, info.sizeX(), info.sizeY(), info.sizeZ());
                    case SpvBuiltInLocalInvocationId, SpvBuiltInGlobalInvocationId ->
                        pick(
                                component,
                                lane % info.sizeX(),
                                lane / info.sizeX() % info.sizeY(),
                                lane / info.sizeX() / info.sizeY());
                    case SpvBuiltInLocalInvocationIndex -> lane;
                    case SpvBuiltInSubgroupSize -> width;
                    case SpvBuiltInNumSubgroups -> (group.size + width - 1) / width;
                    case SpvBuiltInSubgroupId -> lane / width;
                    case SpvBuiltInSubgroupLocalInvocationId -> lane % width;
                    case SpvBuiltInSubgroupEqMask -> word(own, component);
                    case SpvBuiltInSubgroupGeMask -> word(-own & all, component);
                    case SpvBuiltInSubgroupGtMask -> word(-(own << 1) & all, component);
                    case SpvBuiltInSubgroupLeMask -> word(own | (own - 1), component);
                    case SpvBuiltInSubgroupLtMask -> word(own - 1, component);
                    default -> -1;
                };
        return value < 0 ? OptionalLong.empty() : OptionalLong.of(value);
    }

    private static long pick(long component, long x, long y, long z) {
        return component == 0 ? x : component == 1 ? y : z;
    }

    private static long word(long mask, long component) {
        return pick(component, mask & Bits.mask(32), mask >>> 32, 0);
    }
}
