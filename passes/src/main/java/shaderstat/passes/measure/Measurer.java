package shaderstat.passes.measure;

import shaderstat.ir.Shader;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;

/** Measures a shader by going through a back end's steps, and counting the instructions instead of making them. */
public final class Measurer {
    private Measurer() {}

    /** Works on any valid IR, and leaves it as it is. */
    public static Measurement measure(Shader shader, GpuModel gpu) {
        Listing listing = Flattener.flatten(shader);
        long hash = CodeHash.of(listing, shader);
        Program program = Program.analyse(listing, shader, gpu);
        Selection selection = new Selection(program);

        Target target = program.target();
        WaveLimits limits = new WaveLimits(target);
        long lds = selection.stageCode.lds();
        long limitingLds =
                switch (target.stage()) {
                    case CS, TASK -> lds;
                    case FS -> (long) selection.fragmentInputs() * gpu.limit(HardwareLimit.LDS_PER_INPUT);
                    default -> 0;
                };

        Allocation allocation =
                Allocation.of(program.pressure(), target, limits, limitingLds, selection.stageCode.vgprs());
        int sgprs = limits.allocateSgprs(program.pressure().hoistedSgprs());

        Tally tally = selection.tally;
        // A spilled register is stored once and loaded once.
        tally.memory(Unit.VMEM, 2L * allocation.spilled());
        long scratch = program.arrays().scratchBytesPerLane() + (long) allocation.spilled() * Integer.BYTES;
        return new Measurement(
                tally.instrs,
                listing.irInstrs,
                listing.loops.size(),
                tally.branches,
                tally.valu,
                tally.salu,
                tally.vmem,
                tally.smem,
                tally.bytes,
                allocation.vgprs(),
                sgprs,
                allocation.spilled(),
                WaveLimits.roundUp(lds, gpu.limit(HardwareLimit.LDS_UNIT)),
                WaveLimits.roundUp(scratch * target.waveSize(), gpu.limit(HardwareLimit.SCRATCH_GRANULE)),
                selection.latency(),
                limits.occupancy(allocation.vgprs(), sgprs, limitingLds),
                hash);
    }
}
