package shaderstat.passes.measure.flat;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Shader;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.Lowering;
import shaderstat.passes.loop.InstrCost;

/** A shader that no pass will change any more, with what measuring it has in common on all GPUs. */
public final class FlatShader {
    private final Shader shader;
    private final Listing original;
    private final long hash;
    private @Nullable Lowering costedFor;
    private long cost;

    private FlatShader(Shader shader, Listing original, long hash) {
        this.shader = shader;
        this.original = original;
        this.hash = hash;
    }

    public static FlatShader of(Shader shader) {
        Listing listing = Flattener.flatten(shader);
        return new FlatShader(shader, listing, CodeHash.of(listing, shader));
    }

    public Shader shader() {
        return shader;
    }

    /** A copy, which the caller may rewrite. */
    public Listing listing() {
        return new Listing(original);
    }

    public long hash() {
        return hash;
    }

    public int irInstrs() {
        return original.irInstrs;
    }

    public int loopCount() {
        return original.loopCount;
    }

    public long instrCost(GpuModel gpu) {
        if (costedFor == null || !costedFor.equals(gpu.lowering())) {
            cost = InstrCost.of(shader, gpu);
            costedFor = gpu.lowering();
        }
        return cost;
    }
}
