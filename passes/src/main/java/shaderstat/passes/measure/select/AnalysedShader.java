package shaderstat.passes.measure.select;

import shaderstat.ir.Shader;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.measure.analysis.AccessGroups;
import shaderstat.passes.measure.analysis.Combiner;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.PrivateArrays;
import shaderstat.passes.measure.analysis.Schedule;
import shaderstat.passes.measure.analysis.WaveTarget;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.registers.Liveness;
import shaderstat.passes.measure.registers.Pressure;

/** A shader as the back end's analyses leave it, ready for instructions to be selected. */
public record AnalysedShader(
        WaveTarget target,
        Listing listing,
        PrivateArrays arrays,
        Placement placement,
        Combiner combiner,
        AccessGroups groups,
        Schedule schedule,
        Liveness liveness,
        Pressure pressure) {

    /** It rewrites the listing. */
    public static AnalysedShader analyse(Listing listing, Shader shader, GpuModel gpu) {
        WaveTarget target = WaveTarget.of(gpu, shader.info());
        PrivateArrays arrays = new PrivateArrays(listing, shader);
        arrays.chooseHomes(gpu);
        Placement placement = new Placement(listing, shader.info(), gpu, arrays);
        placement.place();
        Combiner combiner = new Combiner(listing, placement, target.stage(), gpu);
        combiner.combine();
        AccessGroups groups = new AccessGroups(listing, placement, gpu);
        groups.merge(combiner);
        Schedule schedule = new Schedule(listing, placement, groups);
        schedule.arrange(gpu);
        Pressure pressure = new Pressure(listing, placement, schedule, target);
        Liveness liveness = new Liveness(listing, placement, schedule, target, pressure);
        liveness.compute();
        pressure.addArrays(arrays);
        return new AnalysedShader(target, listing, arrays, placement, combiner, groups, schedule, liveness, pressure);
    }
}
