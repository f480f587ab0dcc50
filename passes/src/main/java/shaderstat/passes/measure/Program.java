package shaderstat.passes.measure;

import shaderstat.ir.Shader;
import shaderstat.passes.gpu.GpuModel;

/** A shader as the back end's analyses leave it, ready for instructions to be selected. */
record Program(
        Target target,
        Listing listing,
        PrivateArrays arrays,
        Placement placement,
        Combiner combiner,
        AccessGroups groups,
        Schedule schedule,
        Liveness liveness,
        Pressure pressure) {

    /** It rewrites the listing. */
    static Program analyse(Listing listing, Shader shader, GpuModel gpu) {
        Target target = Target.of(gpu, shader.info());
        PrivateArrays arrays = new PrivateArrays(listing, shader, gpu);
        Placement placement = new Placement(listing, shader.info(), gpu, arrays);
        Combiner combiner = new Combiner(listing, placement, target.stage(), gpu);
        AccessGroups groups = new AccessGroups(listing, placement, combiner, gpu);
        Schedule schedule = new Schedule(listing, placement, groups, gpu);
        Pressure pressure = new Pressure(listing, placement, schedule, target);
        Liveness liveness = new Liveness(listing, placement, schedule, target, pressure);
        pressure.addArrays(arrays);
        return new Program(target, listing, arrays, placement, combiner, groups, schedule, liveness, pressure);
    }
}
