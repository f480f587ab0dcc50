package shaderstat.passes.measure;

import shaderstat.ir.CostClass;
import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.ir.Stage;
import shaderstat.passes.gpu.Sequence;

/** Walks the schedule once, and counts the machine instructions and the cycles of each entry. */
final class Selection {
    final Tally tally;

    private final Listing listing;
    private final Target target;
    private final AluSelection alu;
    private final MemorySelection memory;
    private final ImageSelection images;
    private final ControlSelection control;
    private final Timeline timeline;

    private boolean needsQuads;
    private boolean writesPosition;
    private boolean writesMemory;

    Selection(Program program) {
        listing = program.listing();
        target = program.target();
        tally = new Tally(target);
        alu = new AluSelection(program, tally);
        memory = new MemorySelection(program, alu, tally);
        images = new ImageSelection(program, alu, memory, tally);
        control = new ControlSelection(program, alu, tally);
        timeline = new Timeline(program);
        Waits waits = new Waits(program, tally);
        Schedule schedule = program.schedule();
        for (int step = 0; step < schedule.length; step++) {
            int entry = schedule.order[step];
            long cycles = tally.cycles;
            waits.visit(entry, step);
            if (listing.kinds[entry] == Kind.EXIT) {
                addStageCode();
            }
            if (listing.kinds[entry] != Kind.INSTR) {
                control.select(entry);
                alu.enter(listing.regionAfter(entry));
            } else if (listing.ops[entry].isAlu()) {
                alu.select(entry);
            } else {
                selectIntrinsic(entry, listing.ops[entry]);
            }
            timeline.visit(entry, step, tally.cycles - cycles);
        }
    }

    long latency() {
        return timeline.latency();
    }

    int fragmentInputs() {
        return memory.fragmentInputs();
    }

    /** Whether the shader culls its own triangles. One with side effects cannot, since that would skip them. */
    boolean culls() {
        return writesPosition && !writesMemory && feedsRasteriser();
    }

    private boolean feedsRasteriser() {
        return target.stage() == Stage.VS || target.stage() == Stage.TES;
    }

    private void selectIntrinsic(int entry, Op op) {
        needsQuads |= op == Op.SAMPLE_IMPLICIT || op == Op.QUERY_LOD || op == Op.DDX || op == Op.DDY;
        if (op == Op.STORE && listing.space(entry) == Space.OUTPUT) {
            writesPosition |= listing.instrs[entry].resource().builtIn() == SystemValue.POSITION;
        } else {
            writesMemory |= op.writesMemory();
        }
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
                default -> tally.add(AluSelection.vectorCost(listing, entry, target.gpu().instructions()), 1);
            }
        }
    }

    private void addStageCode() {
        if (needsQuads && target.stage() == Stage.FS) {
            tally.add(Sequence.WHOLE_QUAD_MODE);
        }
        if (feedsRasteriser() || target.stage() == Stage.GS || target.stage() == Stage.MESH) {
            tally.add(Sequence.VERTEX_PROLOGUE);
        }
        if (culls()) {
            tally.add(Sequence.PRIMITIVE_CULLING);
        }
    }
}
