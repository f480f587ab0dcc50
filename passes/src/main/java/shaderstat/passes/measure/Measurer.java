package shaderstat.passes.measure;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import shaderstat.ir.Shader;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.loop.InstrCost;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.analysis.WaveTarget;
import shaderstat.passes.measure.flat.CodeHash;
import shaderstat.passes.measure.flat.Flattener;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.registers.Allocation;
import shaderstat.passes.measure.registers.Occupancy;
import shaderstat.passes.measure.registers.WaveLimits;
import shaderstat.passes.measure.select.AnalysedShader;
import shaderstat.passes.measure.select.InstrCounter;
import shaderstat.passes.measure.select.InstrSelector;
import shaderstat.passes.unroll.UnrollTally;

/** Measures a shader by going through a back end's steps, and counting the instructions instead of making them. */
public final class Measurer {
    private Measurer() {}

    /** Works on any valid IR, and leaves it as it is. */
    public static Measurement measure(Shader shader, GpuModel gpu) {
        return measure(shader, gpu, new UnrollTally(0, 0, List.of()));
    }

    /** Measures a shader, and says what each part of its code costs. */
    public static Profile profile(Shader shader, GpuModel gpu) {
        return Profiler.profile(shader, gpu, measure(shader, gpu));
    }

    /** The same as {@link #measure(Shader, GpuModel)}, with what the passes have decided on loops. */
    public static Measurement measure(Shader shader, GpuModel gpu, UnrollTally unrolling) {
        Listing listing = Flattener.flatten(shader);
        long hash = CodeHash.of(listing, shader);
        AnalysedShader program = AnalysedShader.analyse(listing, shader, gpu);
        InstrSelector selection = new InstrSelector(program);
        selection.select(program.schedule());

        WaveTarget target = program.target();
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

        InstrCounter tally = selection.tally;
        // A spilled register is stored once and loaded once.
        tally.memory(Unit.VMEM, 2L * allocation.spilled());
        long scratch = program.arrays().scratchBytesPerLane() + (long) allocation.spilled() * Integer.BYTES;
        long loopCost = 0;
        for (long cost : unrolling.costs()) {
            loopCost += cost;
        }
        Occupancy occupancy = limits.occupancy(allocation.vgprs(), sgprs, limitingLds);
        Map<Figure, Long> figures = new EnumMap<>(Figure.class);
        figures.put(Figure.INSTRS, tally.instrs);
        figures.put(Figure.IR_INSTRS, (long) listing.irInstrs);
        figures.put(Figure.INSTR_COST, InstrCost.of(shader, gpu));
        figures.put(Figure.LOOPS, (long) listing.loops.size());
        figures.put(Figure.LOOPS_UNROLLED, (long) unrolling.unrolled());
        figures.put(Figure.LOOP_COST, loopCost);
        figures.put(Figure.BRANCHES, tally.branches);
        figures.put(Figure.VALU, tally.valu);
        figures.put(Figure.SALU, tally.salu);
        figures.put(Figure.VMEM, tally.vmem);
        figures.put(Figure.SMEM, tally.smem);
        figures.put(Figure.CODE_SIZE, tally.bytes);
        figures.put(Figure.VGPRS, (long) allocation.vgprs());
        figures.put(Figure.SGPRS, (long) sgprs);
        figures.put(Figure.SPILL_VGPRS, (long) allocation.spilled());
        figures.put(Figure.LDS, WaveLimits.roundUp(lds, gpu.limit(HardwareLimit.LDS_UNIT)));
        figures.put(
                Figure.SCRATCH,
                WaveLimits.roundUp(scratch * target.waveSize(), gpu.limit(HardwareLimit.SCRATCH_GRANULE)));
        figures.put(Figure.LATENCY, selection.latency());
        figures.put(Figure.MAX_WAVES, (long) occupancy.maxWaves());
        figures.put(Figure.HASH, hash);
        return new Measurement(figures, occupancy);
    }
}
