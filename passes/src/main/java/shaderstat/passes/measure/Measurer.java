package shaderstat.passes.measure;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import shaderstat.ir.Shader;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.measure.analysis.WaveTarget;
import shaderstat.passes.measure.finish.CodeFinisher;
import shaderstat.passes.measure.finish.CodeObserver;
import shaderstat.passes.measure.finish.InstrCounts;
import shaderstat.passes.measure.flat.FlatShader;
import shaderstat.passes.measure.machine.Demand;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.Timing;
import shaderstat.passes.measure.registers.Allocator;
import shaderstat.passes.measure.registers.Liveness;
import shaderstat.passes.measure.registers.Occupancy;
import shaderstat.passes.measure.registers.WaveLimits;
import shaderstat.passes.measure.schedule.LoadScheduler;
import shaderstat.passes.measure.select.StageCode;
import shaderstat.passes.unroll.UnrollTally;

/** Measures a shader by going through a back end's steps: selection, scheduling, allocation and finishing. */
public final class Measurer {
    private final GpuModel gpu;
    private final WaveTarget target;
    private final StageCode.Selected selected;
    private final MachineProgram program;
    private final WaveLimits limits;
    private final Liveness liveness;
    private final Map<Figure, Long> figures;

    private Measurer(WaveTarget target, StageCode.Selected selected, Map<Figure, Long> figures) {
        this.target = target;
        this.selected = selected;
        this.figures = figures;
        gpu = target.gpu();
        program = selected.program();
        limits = new WaveLimits(target, selected.limitingLds());
        liveness = new Liveness(program);
    }

    /** Works on any valid IR, and leaves it as it is. */
    public static Measurement measure(Shader shader, GpuModel gpu) {
        return measure(FlatShader.of(shader), gpu, new UnrollTally(0, 0, List.of()));
    }

    /** The same, with what the passes have decided on loops. */
    public static Measurement measure(FlatShader shader, GpuModel gpu, UnrollTally unrolling) {
        Measurer measurer = select(shader, gpu);
        long loopCost = 0;
        for (long cost : unrolling.costs()) {
            loopCost += cost;
        }
        measurer.put(Figure.LOOPS_UNROLLED, unrolling.unrolled());
        measurer.put(Figure.LOOP_COST, loopCost);
        Demand demand = measurer.schedule();
        InstrCounts counts = new InstrCounts();
        return measurer.finish(demand, counts, counts);
    }

    /** Measures a shader, and says what each instruction of its code costs. */
    public static Profile profile(Shader shader, GpuModel gpu) {
        Measurer measurer = select(FlatShader.of(shader), gpu);
        Demand demand = measurer.schedule();
        InstrCounts counts = new InstrCounts();
        Profiler profiler = new Profiler(measurer.program, counts);
        profiler.findPeak(measurer.liveness);
        return profiler.profile(measurer.finish(demand, profiler, counts));
    }

    private static Measurer select(FlatShader flat, GpuModel gpu) {
        Map<Figure, Long> figures = new EnumMap<>(Figure.class);
        figures.put(Figure.HASH, flat.hash());
        figures.put(Figure.IR_INSTRS, (long) flat.irInstrs());
        figures.put(Figure.LOOPS, (long) flat.loopCount());
        figures.put(Figure.INSTR_COST, flat.instrCost(gpu));
        WaveTarget target = WaveTarget.of(gpu, flat.shader().info());
        return new Measurer(target, StageCode.select(flat, target), figures);
    }

    private Demand schedule() {
        return new LoadScheduler(program, gpu, limits, liveness.compute()).schedule();
    }

    /** The observer must pass all that it is shown on to the counts. */
    private Measurement finish(Demand demand, CodeObserver observer, InstrCounts counts) {
        Allocator.Allocation allocation =
                new Allocator(program, gpu, limits, demand.vgprs(), demand.sgprs()).allocate();
        new CodeFinisher(program, gpu, new Timing(gpu, target.registerScale()), limits.leastWaves(), observer).finish();

        boolean scalarUnit = gpu.has(Feature.SCALAR_UNIT);
        put(Figure.INSTRS, counts.instrs());
        put(Figure.BRANCHES, counts.branches());
        put(Figure.VALU, counts.valu() + (scalarUnit ? 0 : counts.salu()));
        put(Figure.SALU, scalarUnit ? counts.salu() : 0);
        put(Figure.VMEM, counts.vmem() + (scalarUnit ? 0 : counts.smem()));
        put(Figure.SMEM, scalarUnit ? counts.smem() : 0);
        put(Figure.CODE_SIZE, counts.bytes());
        put(Figure.LATENCY, counts.cycles());

        // Each lane of a VGPR can hold a spilled SGPR.
        int vgprs = limits.allocateVgprs(
                allocation.vgprs() + (int) WaveLimits.divideUp(allocation.spilledSgprs(), target.waveSize()));
        int sgprs = limits.allocateSgprs(allocation.sgprs());
        long scratch = (selected.scratch() + (long) allocation.spilledVgprs() * Integer.BYTES) * target.waveSize();
        Occupancy occupancy = limits.occupancy(vgprs, sgprs);
        put(Figure.VGPRS, vgprs);
        put(Figure.SGPRS, sgprs);
        put(Figure.SPILL_VGPRS, allocation.spilledVgprs());
        put(Figure.LDS, WaveLimits.roundUp(selected.lds(), gpu.limit(HardwareLimit.LDS_UNIT)));
        put(Figure.SCRATCH, WaveLimits.roundUp(scratch, gpu.limit(HardwareLimit.SCRATCH_GRANULE)));
        put(Figure.SUBGROUP_SIZE, target.waveSize());
        put(Figure.MAX_WAVES, occupancy.maxWaves());
        return new Measurement(figures, occupancy);
    }

    private void put(Figure figure, long value) {
        figures.put(figure, value);
    }
}
