package shaderstat.passes.measure.analysis;

import shaderstat.ir.LateStep;
import shaderstat.ir.Shader;
import shaderstat.ir.Stage;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.measure.flat.Listing;

/** A shader as the back end's analyses leave it, ready for instructions to be selected. */
public record AnalysedShader(
        WaveTarget target,
        Listing listing,
        PrivateArrays arrays,
        Placement placement,
        AccessGroups groups,
        Schedule schedule,
        HelperLanes helpers,
        Combiner combiner) {

    /** It rewrites the listing. */
    public static AnalysedShader analyse(Listing listing, Shader shader, WaveTarget target) {
        GpuModel gpu = target.gpu();
        PrivateArrays arrays = new PrivateArrays(listing, shader);
        arrays.chooseHomes(gpu);
        Placement placement = new Placement(listing, shader.info(), gpu, arrays);
        placement.place();
        HelperLanes helpers = new HelperLanes(listing, placement);
        if (target.stage() == Stage.FS) {
            helpers.find();
        }
        AccessGroups groups = new AccessGroups(listing, placement, gpu);
        groups.merge(shader.asksFor(LateStep.VECTORIZE_MEMORY));
        Schedule schedule = new Schedule(
                listing, placement, groups, helpers, target.stage() == Stage.VS, shader.asksFor(LateStep.SINK_CODE));
        schedule.arrange();
        boolean[] early = target.stage() == Stage.FS ? EarlyDiscard.find(listing, groups) : new boolean[0];
        if (early.length > 0) {
            schedule.raise(early);
        }
        Combiner combiner = new Combiner(listing, placement, groups, schedule, target.stage(), gpu);
        combiner.combine();
        return new AnalysedShader(target, listing, arrays, placement, groups, schedule, helpers, combiner);
    }
}
