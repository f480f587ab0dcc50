package shaderstat.passes.gpu;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shaderstat.ir.Op;
import shaderstat.ir.Space;

/** What a chip's compiler has to rewrite because the hardware lacks it. Loop analysis prices loops by this. */
public final class Lowering {
    private static final Map<String, Integer> FLOAT_TYPES = Map.of("fp16", 16, "fp32", 32, "fp64", 64);

    private final Set<Op> fp64 = EnumSet.noneOf(Op.class);
    private final Set<Op> int64 = EnumSet.noneOf(Op.class);
    private final Set<Space> unindexable = EnumSet.noneOf(Space.class);
    private final List<Integer> flrpSizes;
    private final boolean softFp64;

    Lowering(Settings table, Map<String, Op> ops) {
        table.allowOnly(List.of("fp64", "soft-fp64", "int64", "flrp", "unindexable"));
        fp64.addAll(table.choices("fp64", ops));
        int64.addAll(table.choices("int64", ops));
        unindexable.addAll(table.choices("unindexable", ModelKeys.index(Space.values())));
        flrpSizes = table.choices("flrp", FLOAT_TYPES);
        softFp64 = table.flag("soft-fp64");
    }

    /** Whether the operation on doubles becomes a sequence of simpler ones. */
    public boolean lowersFp64(Op op) {
        return fp64.contains(op);
    }

    /** Whether all work on doubles is done with integers. */
    public boolean hasSoftFp64() {
        return softFp64;
    }

    public boolean lowersInt64(Op op) {
        return int64.contains(op);
    }

    public boolean lowersFlrp(int bits) {
        return flrpSizes.contains(bits);
    }

    /** Whether arrays there take a dynamic index. {@link Space#IMAGE} stands for arrays of samplers. */
    public boolean canIndex(Space space) {
        return !unindexable.contains(space);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Lowering that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    private List<Object> parts() {
        return List.of(fp64, int64, unindexable, flrpSizes, softFp64);
    }
}
