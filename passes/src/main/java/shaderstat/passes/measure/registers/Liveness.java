package shaderstat.passes.measure.registers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shaderstat.ir.ShaderException;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.Demand;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineEdge;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineLoop;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.MachineValue;

/**
 * Finds what is live into each block, which operands each instruction kills, and the registers that it needs. It drops
 * the instructions whose results nothing reads.
 *
 * <p>One backward walk is enough, since all that is live around a loop's back edge is known beforehand: what the loop
 * reads from outside, and what is live after it.
 */
public final class Liveness {
    /** For the sum of the values that are live into each block. It bounds the memory of a shader that no chip could run. */
    private static final long MAX_LIVE_IN = 50_000_000;

    private final MachineProgram program;

    /** A sparse set: the live values, and by id a value's place among them plus one. */
    private MachineValue[] live = new MachineValue[64];

    private final int[] places;
    private int count;
    private int vgprs;
    private int sgprs;

    /** By a header's index: the values from outside that its loop reads. */
    private final List<List<MachineValue>> held = new ArrayList<>();

    public Liveness(MachineProgram program) {
        this.program = program;
        places = new int[program.valueCount()];
    }

    public Demand compute() {
        Demand demand = new Demand();
        List<MachineBlock> blocks = program.blocks();
        findHeldValues(blocks);
        long total = 0;
        for (int index = blocks.size() - 1; index >= 0; index--) {
            MachineBlock block = blocks.get(index);
            startAtEndOf(block);
            int kept = block.size();
            for (int i = block.size() - 1; i >= 0; i--) {
                MachineInstr instr = block.get(i);
                if (isNeeded(instr)) {
                    visit(instr);
                    demand.include(instr);
                    block.set(--kept, instr);
                }
            }
            block.remove(0, kept);
            for (MachineValue phi : block.phis()) {
                drop(phi);
            }
            block.setLiveIn(MachineValue.copyOf(live, count));
            total += count;
            if (total > MAX_LIVE_IN) {
                throw ShaderException.unsupported(
                        "too many of its values are live across too many branches to measure");
            }
        }
        return demand;
    }

    /** After {@link #compute}: the values that are live just before an instruction, or with {@code after} just after. */
    public List<MachineValue> liveAt(MachineBlock block, int position, boolean after) {
        startAtEndOf(block);
        for (int i = block.size() - 1; i >= position + (after ? 1 : 0); i--) {
            visit(block.get(i));
        }
        return List.of(MachineValue.copyOf(live, count));
    }

    private void findHeldValues(List<MachineBlock> blocks) {
        int[] lastHolders = {};
        for (MachineBlock block : blocks) {
            MachineLoop loop = block.loop();
            held.add(loop != null && loop.header() == block ? new ArrayList<>() : List.of());
            if (loop == null) {
                continue;
            }
            if (lastHolders.length == 0) {
                lastHolders = new int[places.length];
            }
            for (int i = 0; i < block.size(); i++) {
                for (MachineValue operand : block.get(i).operands()) {
                    hold(operand, loop, lastHolders);
                }
            }
            for (MachineEdge edge : block.out()) {
                for (MachineValue input : edge.inputs()) {
                    if (input != null) {
                        hold(input, loop, lastHolders);
                    }
                }
            }
        }
    }

    private void hold(MachineValue value, MachineLoop innermost, int[] lastHolders) {
        if (value.size() == 0) {
            return;
        }
        int known = lastHolders[value.id()];
        for (MachineLoop loop = innermost; loop != null; loop = loop.outer()) {
            if (loop.contains(value.block()) || loop.contains(known)) {
                return;
            }
            held.get(loop.header().index()).add(value);
            lastHolders[value.id()] = innermost.header().index();
        }
    }

    private void startAtEndOf(MachineBlock block) {
        for (int i = 0; i < count; i++) {
            places[live[i].id()] = 0;
        }
        count = 0;
        vgprs = 0;
        sgprs = 0;
        for (MachineEdge edge : block.out()) {
            MachineLoop loop = edge.to().loop();
            if (edge.leadsBack() && loop != null) {
                readAround(edge, held.get(loop.header().index()), loop);
                readAround(edge, Arrays.asList(loop.exit().liveIn()), loop);
            } else {
                for (MachineValue value : edge.to().liveIn()) {
                    if (edge.carries(value)) {
                        read(value);
                    }
                }
            }
            for (MachineValue input : edge.inputs()) {
                if (input != null) {
                    read(input);
                }
            }
        }
    }

    private void readAround(MachineEdge back, List<MachineValue> values, MachineLoop loop) {
        for (MachineValue value : values) {
            if (back.carries(value) && !loop.contains(value.block())) {
                read(value);
            }
        }
    }

    private boolean isNeeded(MachineInstr instr) {
        for (MachineValue result : instr.results()) {
            if (places[result.id()] != 0) {
                return true;
            }
        }
        return instr.has(MachineInstr.EFFECT | MachineInstr.FIXED);
    }

    private void visit(MachineInstr instr) {
        int vgprsAfter = vgprs;
        int sgprsAfter = sgprs;
        int vgprsWritten = 0;
        int sgprsWritten = 0;
        for (MachineValue result : instr.results()) {
            drop(result);
            vgprsWritten += result.isVector() ? 1 : 0;
            sgprsWritten += result.isVector() ? 0 : result.size();
        }
        int vgprsAtEnd = vgprs + vgprsWritten;
        int sgprsAtEnd = sgprs + sgprsWritten;
        MachineValue[] operands = instr.operands();
        long kills = 0;
        for (int i = 0; i < operands.length; i++) {
            kills |= read(operands[i]) ? 1L << i : 0;
        }
        instr.setKills(kills);
        instr.setVgprs(vgprs, Math.max(vgprsAtEnd, vgprs + copiedIntoTuple(instr)), vgprsAfter);
        instr.setSgprs(sgprs, Math.max(sgprsAtEnd, sgprs), sgprsAfter);
    }

    /** A member of a tuple that lives on needs a copy, since the tuple may have to lie elsewhere. */
    private static int copiedIntoTuple(MachineInstr instr) {
        int copies = 0;
        for (int i = 0; i < instr.tupleLength() && !instr.has(MachineInstr.LOOSE_TUPLE); i++) {
            copies += instr.kills(instr.tupleStart() + i) ? 0 : 1;
        }
        return copies;
    }

    /** Returns whether that made it live. */
    private boolean read(MachineValue value) {
        if (places[value.id()] != 0 || value.bank() == Bank.CONSTANT) {
            return false;
        }
        if (count == live.length) {
            live = MachineValue.copyOf(live, count * 2);
        }
        live[count++] = value;
        places[value.id()] = count;
        count(value, 1);
        return true;
    }

    private void drop(MachineValue value) {
        int place = places[value.id()];
        if (place != 0) {
            MachineValue last = live[--count];
            live[place - 1] = last;
            places[last.id()] = place;
            places[value.id()] = 0;
            count(value, -1);
        }
    }

    private void count(MachineValue value, int sign) {
        if (value.isVector()) {
            vgprs += sign;
        } else {
            sgprs += sign * value.size();
        }
    }
}
