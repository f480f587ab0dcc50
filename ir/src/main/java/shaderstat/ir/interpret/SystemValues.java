package shaderstat.ir.interpret;

import java.util.OptionalLong;
import shaderstat.ir.Bits;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.BuiltIn;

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
                    case BuiltIn.INVOCATION_ID -> info.stage() == Stage.TCS ? lane : -1;
                    case BuiltIn.HELPER_INVOCATION, BuiltIn.WORKGROUP_ID -> 0;
                    case BuiltIn.NUM_WORKGROUPS -> 1;
                    case BuiltIn.WORKGROUP_SIZE -> pick(component, info.sizeX(), info.sizeY(), info.sizeZ());
                    case BuiltIn.LOCAL_INVOCATION_ID, BuiltIn.GLOBAL_INVOCATION_ID ->
                        pick(
                                component,
                                lane % info.sizeX(),
                                lane / info.sizeX() % info.sizeY(),
                                lane / info.sizeX() / info.sizeY());
                    case BuiltIn.LOCAL_INVOCATION_INDEX -> lane;
                    case BuiltIn.SUBGROUP_SIZE -> width;
                    case BuiltIn.NUM_SUBGROUPS -> (group.size + width - 1) / width;
                    case BuiltIn.SUBGROUP_ID -> lane / width;
                    case BuiltIn.SUBGROUP_LOCAL_INVOCATION_ID -> lane % width;
                    case BuiltIn.SUBGROUP_EQ_MASK -> word(own, component);
                    case BuiltIn.SUBGROUP_GE_MASK -> word(-own & all, component);
                    case BuiltIn.SUBGROUP_GT_MASK -> word(-(own << 1) & all, component);
                    case BuiltIn.SUBGROUP_LE_MASK -> word(own | (own - 1), component);
                    case BuiltIn.SUBGROUP_LT_MASK -> word(own - 1, component);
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
