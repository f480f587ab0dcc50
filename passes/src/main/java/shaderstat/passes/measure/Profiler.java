package shaderstat.passes.measure;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.passes.measure.finish.CodeObserver;
import shaderstat.passes.measure.finish.InstrCounts;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineEdge;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.MachineText;
import shaderstat.passes.measure.machine.MachineValue;
import shaderstat.passes.measure.registers.Liveness;

/** Makes a shader's {@link Profile}. Each step is what it adds to the running totals, so the steps add up exactly. */
final class Profiler implements CodeObserver {
    private final MachineProgram program;
    private final InstrCounts counts;
    private final MachineText text;
    private final List<Profile.Step> steps = new ArrayList<>();
    private final Map<Instr, Integer> liveAtPeak = new LinkedHashMap<>();
    private @Nullable MachineInstr peakInstr;
    private @Nullable MachineBlock lastBlock;
    private int peak;
    private int vgprs;
    private int sgprs;

    Profiler(MachineProgram program, InstrCounts counts) {
        this.program = program;
        this.counts = counts;
        text = new MachineText(program);
    }

    /** To be called before allocation, which renames the values. */
    void findPeak(Liveness liveness) {
        MachineBlock peakBlock = program.blocks().get(0);
        int position = 0;
        int most = -1;
        for (MachineBlock block : program.blocks()) {
            for (int i = 0; i < block.size(); i++) {
                if (block.get(i).vgprs() > most && block.get(i).kind() != InstrClass.NONE) {
                    most = block.get(i).vgprs();
                    peakBlock = block;
                    position = i;
                }
            }
        }
        MachineInstr instr = peakBlock.get(position);
        peakInstr = instr;
        for (MachineValue value : liveness.liveAt(peakBlock, position, instr.vgprChange() > 0)) {
            Instr source = value.source();
            if (value.isVector() && source != null) {
                liveAtPeak.merge(source, 1, Integer::sum);
            }
        }
    }

    @Override
    public void visit(MachineBlock block, MachineInstr instr, MachineInstr cause, double cycles) {
        long instrsBefore = counts.instrs();
        long cyclesBefore = counts.cycles();
        counts.visit(block, instr, cause, cycles);
        // Copies and waits are added after liveness, and have the pressure of the code around them.
        if (instr.vgprs() + instr.sgprs() > 0) {
            vgprs = instr.vgprs();
            sgprs = instr.sgprs();
        }
        peak = instr == peakInstr ? steps.size() : peak;
        String label = block == lastBlock ? "" : labelsUpTo(block);
        lastBlock = block;
        steps.add(new Profile.Step(
                instr.origin(),
                label + text.of(instr),
                workOf(cause),
                counts.instrs() - instrsBefore,
                counts.cycles() - cyclesBefore,
                vgprs,
                sgprs));
    }

    /** For the block and the empty ones before it, where they are reached other than by falling into them. */
    private String labelsUpTo(MachineBlock block) {
        StringBuilder labels = new StringBuilder();
        for (int index = lastBlock == null ? 0 : lastBlock.index() + 1; index <= block.index(); index++) {
            MachineBlock passed = program.blocks().get(index);
            for (MachineEdge edge : passed.in()) {
                if (edge.from().index() != index - 1) {
                    labels.append(MachineText.label(passed)).append(": ");
                    break;
                }
            }
        }
        return labels.toString();
    }

    private static Profile.Work workOf(MachineInstr instr) {
        InstrClass kind = instr.kind();
        if (kind.isMemory()) {
            return instr.has(MachineInstr.TEXTURE) ? Profile.Work.TEXTURE : Profile.Work.MEMORY;
        }
        boolean computes = kind.isVectorAlu() || kind == InstrClass.SALU || kind == InstrClass.RUN;
        return computes && !instr.has(MachineInstr.FIXED) ? Profile.Work.ARITHMETIC : Profile.Work.CONTROL;
    }

    Profile profile(Measurement measurement) {
        List<Profile.LiveValue> live = new ArrayList<>();
        liveAtPeak.forEach((value, registers) -> live.add(new Profile.LiveValue(value, registers)));
        return new Profile(measurement, List.copyOf(steps), peak, live);
    }
}
