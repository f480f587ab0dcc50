package shaderstat.passes.measure.select;

import java.util.ArrayList;
import java.util.List;
import shaderstat.ir.CostClass;
import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.InstructionSet;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.Schedule;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** Walks a listing in the order of its schedule, and hands each entry to the selection for its kind. */
final class InstrSelector {
    private static final int ORDERS_MEMORY = MachineInstr.ORDERED_GLOBAL | MachineInstr.ORDERED_SHARED;

    private final AnalysedShader shader;
    private final Listing listing;
    private final InstructionSet instructions;
    private final SelectionTools tools;
    private final MachineBuilder builder;
    private final EntryValues values;
    private final Exports exports;
    private final AluSelection alu;
    private final InputSelection inputs;
    private final MemorySelection memory;
    private final ImageSelection images;
    private final ControlSelection control;
    private boolean discards;

    InstrSelector(AnalysedShader shader, SelectionTools tools, Exports exports) {
        this.shader = shader;
        this.tools = tools;
        this.exports = exports;
        listing = shader.listing();
        instructions = shader.target().gpu().instructions();
        builder = tools.builder();
        values = tools.values();
        alu = new AluSelection(shader, builder, values, tools.expander());
        inputs = new InputSelection(shader, tools);
        memory = new MemorySelection(shader, tools, inputs);
        images = new ImageSelection(shader, tools);
        control = new ControlSelection(shader, tools);
    }

    int fragmentInputs() {
        return inputs.fragmentInputs();
    }

    boolean discards() {
        return discards;
    }

    void select() {
        tools.quads().begin();
        Schedule schedule = shader.schedule();
        for (int step = 0; step < schedule.length(); step++) {
            int entry = schedule.entry(step);
            Op op = listing.op(entry);
            if (listing.kind(entry) != EntryKind.INSTR) {
                builder.workFor(listing.origin(entry), null);
                tools.quads().beforeMarker(entry);
                control.select(entry);
                tools.quads().afterMarker(entry);
            } else if (op != Op.PHI
                    && !listing.isGiven(entry)
                    && shader.combiner().isNeeded(entry)
                    && shader.groups().leader(entry) == entry) {
                builder.workFor(listing.origin(entry), listing.instr(entry));
                if (op.isAlu() || op == Op.DDX || op == Op.DDY) {
                    alu.select(entry);
                } else {
                    selectIntrinsic(entry, op);
                }
            }
        }
    }

    private void selectIntrinsic(int entry, Op op) {
        if (op.accessesMemory() || op == Op.INTERPOLATE) {
            selectAccess(entry, op);
        } else if (op.costClass() == CostClass.TEXTURE) {
            images.select(entry);
        } else {
            switch (op) {
                case DESCRIPTOR -> tools.descriptors().select(entry);
                case LOAD_VAR, STORE_VAR -> memory.selectVariable(entry);
                case TERMINATE, DEMOTE -> selectDiscard(entry);
                case BARRIER, MEMORY_BARRIER -> selectBarrier(entry, op);
                default -> selectFromTable(entry, op);
            }
        }
    }

    private void selectAccess(int entry, Op op) {
        Unit unit = shader.placement().unit(entry);
        if (unit.isMemory()) {
            memory.selectAccess(entry);
        } else if (listing.space(entry) != Space.OUTPUT) {
            inputs.select(entry);
        } else if (op != Op.STORE || listing.region(entry) != Listing.ENTRY) {
            selectFromTable(entry, op);
        } else if (listing.op(listing.operand(entry, 2)) != Op.UNDEF) {
            int value = listing.operand(entry, 2);
            for (int part = 0; part < values.parts(value); part++) {
                Exports.Output output = new Exports.Output(
                        values.get(value, part),
                        listing.origin(entry),
                        shader.combiner().canNarrow(value));
                exports.add(
                        listing.instr(entry).resource(),
                        listing.constantAddress(entry) + (long) part * Integer.BYTES,
                        output);
            }
        }
    }

    private void selectDiscard(int entry) {
        discards = true;
        Cost cost = tools.expander().cost(Sequence.DISCARD);
        // With helpers running, the mask of the real lanes must follow too.
        cost = tools.quads().isOn() ? cost.plus(Cost.ofScalar(2)) : cost;
        tools.expander()
                .expand(
                        cost,
                        listing.op(entry).label(),
                        InstrClass.VALU,
                        MachineInstr.FIXED,
                        MachineValue.NONE,
                        values.operands(entry, 0));
        tools.branching().setActiveLanes(null);
    }

    /** A workgroup of one wave is always in step. */
    private void selectBarrier(int entry, Op op) {
        boolean waits =
                op == Op.BARRIER && listing.imm(entry) == 0 && shader.target().wavesInWorkgroup() > 1;
        InstrClass kind = waits || op == Op.MEMORY_BARRIER ? InstrClass.BARRIER : InstrClass.NONE;
        int orders = op == Op.BARRIER ? MachineInstr.ORDERED_SHARED : ORDERS_MEMORY;
        for (int i = 0; i < Math.max(1, instructions.vector(op, false).instrs()); i++) {
            builder.emit(i == 0 || !waits ? kind : InstrClass.OTHER, op.label(), MachineValue.NONE)
                    .with(MachineInstr.EFFECT | orders);
        }
    }

    private void selectFromTable(int entry, Op op) {
        MachineValue[] operands = values.operands(entry, 0);
        List<MachineValue> results = new ArrayList<>(List.of(values.define(entry)));
        for (int extract = op.accessesMemory() ? 0 : shader.groups().first(entry);
                extract != 0;
                extract = shader.groups().next(extract)) {
            results.addAll(List.of(values.define(extract)));
        }
        int flags = op.hasEffect() ? MachineInstr.EFFECT | ORDERS_MEMORY : 0;
        tools.expander()
                .expand(
                        listing.vectorCost(entry, instructions),
                        op.label(),
                        InstrClass.VALU_QUARTER,
                        flags,
                        MachineValue.arrayOf(results),
                        operands);
    }
}
