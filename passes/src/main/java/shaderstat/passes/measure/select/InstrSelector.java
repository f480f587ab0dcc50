package shaderstat.passes.measure.select;

import shaderstat.ir.CostClass;
import shaderstat.ir.Op;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.Schedule;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/** Walks the schedule once, and counts the machine instructions and the cycles of each entry. */
public final class InstrSelector {
    public final InstrCounter tally;
    public final StageCode stageCode;

    /** By step: the instructions up to and with it. */
    public final long[] instrsAfter;

    private final Listing listing;
    private final InstructionSet instructions;
    private final AluSelection alu;
    private final MemorySelection memory;
    private final ImageSelection images;
    private final ControlSelection control;
    private final Timeline timeline;
    private final Waits waits;

    public InstrSelector(AnalysedShader program) {
        listing = program.listing();
        instructions = program.target().gpu().instructions();
        tally = new InstrCounter(program.target());
        stageCode = new StageCode(listing, program.target());
        alu = new AluSelection(program, tally);
        memory = new MemorySelection(program, alu, tally);
        images = new ImageSelection(program, alu, memory, tally);
        control = new ControlSelection(program, alu, tally);
        instrsAfter = new long[program.schedule().length];
        timeline = new Timeline(program);
        waits = new Waits(program, tally);
    }

    public void select(Schedule schedule) {
        for (int step = 0; step < schedule.length; step++) {
            int entry = schedule.order[step];
            long cycles = tally.cycles;
            waits.visit(entry, step);
            if (listing.ops[entry].isAlu()) {
                alu.select(entry);
            } else if (listing.kinds[entry] == EntryKind.INSTR) {
                selectIntrinsic(entry, listing.ops[entry]);
            } else {
                selectMarker(entry);
            }
            timeline.visit(entry, step, tally.cycles - cycles);
            instrsAfter[step] = tally.instrs;
        }
    }

    public long latency() {
        return timeline.latency();
    }

    public int fragmentInputs() {
        return memory.fragmentInputs();
    }

    private void selectMarker(int marker) {
        control.select(marker);
        alu.enter(listing.regionAfter(marker));
        if (listing.kinds[marker] == EntryKind.EXIT) {
            for (Sequence sequence : stageCode.sequences()) {
                tally.add(sequence);
            }
        }
    }

    private void selectIntrinsic(int entry, Op op) {
        stageCode.note(entry, op);
        if (op.accessesMemory() || op == Op.INTERPOLATE) {
            memory.selectAccess(entry);
        } else if (op.costClass() == CostClass.TEXTURE) {
            images.select(entry);
        } else {
            switch (op) {
                case PHI -> {}
                case DDX, DDY -> alu.select(entry);
                case EXTRACT -> images.selectResult(entry);
                case DESCRIPTOR -> memory.selectDescriptor(entry);
                case LOAD_VAR, STORE_VAR -> memory.selectVariable(entry);
                case TERMINATE, DEMOTE -> control.selectDiscard();
                default -> tally.add(listing.vectorCost(entry, instructions));
            }
        }
    }
}
