package shaderstat.ir.interpret;

import java.util.OptionalLong;
import shaderstat.ir.Bits;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Stage;

/** The built-in inputs that must agree with an invocation's place. The workgroup is the only one of its dispatch. */
final class SystemValues {
    private static final int INVOCATION_ID = 8;
    private static final int HELPER_INVOCATION = 23;
    private static final int NUM_WORKGROUPS = 24;
    private static final int WORKGROUP_SIZE = 25;
    private static final int WORKGROUP_ID = 26;
    private static final int LOCAL_INVOCATION_ID = 27;
    private static final int GLOBAL_INVOCATION_ID = 28;
    private static final int LOCAL_INVOCATION_INDEX = 29;
    private static final int SUBGROUP_SIZE = 36;
    private static final int NUM_SUBGROUPS = 38;
    private static final int SUBGROUP_ID = 40;
    private static final int SUBGROUP_INVOCATION_ID = 41;
    private static final int SUBGROUP_EQ_MASK = 4416;
    private static final int SUBGROUP_GE_MASK = 4417;
    private static final int SUBGROUP_GT_MASK = 4418;
    private static final int SUBGROUP_LE_MASK = 4419;
    private static final int SUBGROUP_LT_MASK = 4420;

    private SystemValues() {}

    /** Empty for a built-in that gets a stand-in, as any other input does. */
    static OptionalLong of(Workgroup group, int lane, int builtIn, long component) {
        ShaderInfo info = group.program.info;
        int width = group.subgroupSize;
        long own = 1L << (lane % width);
        long all = Bits.mask(Math.min(width, Long.SIZE));
        long value =
                switch (builtIn) {
                    case INVOCATION_ID -> info.stage() == Stage.TCS ? lane : -1;
                    case HELPER_INVOCATION, WORKGROUP_ID -> 0;
                    case NUM_WORKGROUPS -> 1;
                    case WORKGROUP_SIZE -> pick(component, info.sizeX(), info.sizeY(), info.sizeZ());
                    case LOCAL_INVOCATION_ID, GLOBAL_INVOCATION_ID ->
                        pick(
                                component,
                                lane % info.sizeX(),
                                lane / info.sizeX() % info.sizeY(),
                                lane / info.sizeX() / info.sizeY());
                    case LOCAL_INVOCATION_INDEX -> lane;
                    case SUBGROUP_SIZE -> width;
                    case NUM_SUBGROUPS -> (group.size + width - 1) / width;
                    case SUBGROUP_ID -> lane / width;
                    case SUBGROUP_INVOCATION_ID -> lane % width;
                    case SUBGROUP_EQ_MASK -> word(own, component);
                    case SUBGROUP_GE_MASK -> word(-own & all, component);
                    case SUBGROUP_GT_MASK -> word(-(own << 1) & all, component);
                    case SUBGROUP_LE_MASK -> word(own | (own - 1), component);
                    case SUBGROUP_LT_MASK -> word(own - 1, component);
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
