package shaderstat.passes.measure;

import java.util.ArrayList;
import java.util.List;
import shaderstat.ir.CostClass;
import shaderstat.ir.Origin;
import shaderstat.ir.Shader;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.measure.analysis.Schedule;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Flattener;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.registers.Pressure;
import shaderstat.passes.measure.select.AnalysedShader;
import shaderstat.passes.measure.select.InstrSelector;

/** Makes a shader's {@link Profile}. Its cycles are shared out by the number of instructions. */
final class Profiler {
    private Profiler() {}

    static Profile profile(Shader shader, GpuModel gpu, Measurement measured) {
        Listing listing = Flattener.flatten(shader);
        AnalysedShader program = AnalysedShader.analyse(listing, shader, gpu);
        InstrSelector selector = new InstrSelector(program);
        Schedule schedule = program.schedule();
        selector.select(schedule);
        Pressure pressure = program.pressure();
        List<Profile.Step> code = new ArrayList<>();
        long total = measured.get(Figure.INSTRS);
        long latency = measured.get(Figure.LATENCY);
        int peak = 0;
        long before = 0;
        for (int step = 0; step < schedule.length; step++) {
            int entry = schedule.order[step];
            long after = step == schedule.length - 1 ? total : selector.instrsAfter[step];
            boolean marker = listing.kinds[entry] != EntryKind.INSTR;
            Profile.Work work = marker
                    ? Profile.Work.CONTROL
                    : listing.ops[entry].costClass() == CostClass.TEXTURE
                            ? Profile.Work.TEXTURE
                            : program.placement().units[entry].isMemory()
                                    ? Profile.Work.MEMORY
                                    : Profile.Work.ARITHMETIC;
            code.add(new Profile.Step(
                    marker ? Origin.UNKNOWN : listing.instrs[entry].origin(),
                    marker ? listing.kinds[entry].name() : listing.ops[entry].label(),
                    work,
                    after - before,
                    latency * after / total - latency * before / total,
                    (pressure.liveHalves[step] + 1) / 2,
                    pressure.liveSgprs[step]));
            before = after;
            peak = pressure.liveHalves[step] > pressure.liveHalves[peak] ? step : peak;
        }
        return new Profile(measured, code, peak, liveAt(program, peak));
    }

    private static List<Profile.LiveValue> liveAt(AnalysedShader program, int peak) {
        Listing listing = program.listing();
        Schedule schedule = program.schedule();
        boolean[] seen = new boolean[listing.size];
        List<Profile.LiveValue> live = new ArrayList<>();
        for (int step = peak + 1; step < schedule.length; step++) {
            int entry = schedule.order[step];
            for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
                int value = listing.operands[slot];
                if (!seen[value]
                        && schedule.steps[value] <= peak
                        && program.placement().inVgpr(value)) {
                    seen[value] = true;
                    live.add(new Profile.LiveValue(listing.instrs[value], (listing.bits[value] + 31) / 32));
                }
            }
        }
        return live;
    }
}
