package shaderstat.passes.measure.registers;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Origin;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineEdge;
import shaderstat.passes.measure.machine.MachineValue;

/** Remembers where values are as control takes each edge, and moves them to where the next block expects them. */
final class EdgeCopies {
    private final Moves moves;

    /** By edge: its block's live values as they arrive, in the same order; null for those that it does not carry. */
    private final IdentityHashMap<MachineEdge, @Nullable MachineValue[]> arrivals = new IdentityHashMap<>();

    EdgeCopies(Moves moves) {
        this.moves = moves;
    }

    /** It also replaces the edge's phi operands by where they are. */
    void leave(MachineEdge edge, Locations locations) {
        MachineValue[] live = edge.to().liveIn();
        @Nullable MachineValue[] arriving = new MachineValue[live.length];
        for (int i = 0; i < live.length; i++) {
            arriving[i] = edge.carries(live[i]) ? locations.of(live[i]) : null;
        }
        arrivals.put(edge, arriving);
        @Nullable MachineValue[] inputs = edge.inputs();
        for (int i = 0; i < inputs.length; i++) {
            MachineValue input = inputs[i];
            inputs[i] = input == null ? null : locations.of(input);
        }
    }

    /** Replaces each of a block's live values by where the first edge that carries it leaves it. */
    void enter(MachineBlock block) {
        MachineValue[] live = block.liveIn();
        for (int edge = block.in().size() - 1; edge >= 0; edge--) {
            @Nullable MachineValue[] arriving = arrivals.get(block.in().get(edge));
            for (int i = 0; arriving != null && i < live.length; i++) {
                MachineValue value = arriving[i];
                live[i] = value == null ? live[i] : value;
            }
        }
    }

    void insert(MachineEdge edge) {
        @Nullable MachineValue[] arriving = arrivals.get(edge);
        List<Moves.Move> needed = new ArrayList<>(0);
        for (int i = 0; arriving != null && i < arriving.length; i++) {
            note(edge.to().liveIn()[i], arriving[i], needed);
        }
        for (int i = 0; i < edge.inputs().length; i++) {
            note(edge.to().phis()[i], edge.inputs()[i], needed);
        }
        if (!needed.isEmpty()) {
            insert(needed, edge.from());
        }
    }

    private static void note(MachineValue to, @Nullable MachineValue from, List<Moves.Move> needed) {
        if (from != null && from != to && to.size() > 0) {
            needed.add(new Moves.Move(to, from));
        }
    }

    /** Stores come first and loads last, so that the copies between find their registers as they were. */
    private void insert(List<Moves.Move> needed, MachineBlock block) {
        List<Moves.Move> copies = new ArrayList<>();
        List<MachineValue> loads = new ArrayList<>();
        for (Moves.Move move : needed) {
            MachineValue to = move.to();
            MachineValue from = move.from();
            boolean stored = from.register() == MachineValue.NO_REGISTER && from.bank() != Bank.CONSTANT;
            if (to.isInMemory() && !from.isInMemory()) {
                block.addBeforeTail(moves.spill(to, from, originOf(to)));
            }
            if (to.register() != MachineValue.NO_REGISTER && stored) {
                loads.add(to);
            } else if (to.register() != MachineValue.NO_REGISTER && to.register() != from.register()) {
                copies.add(move);
            }
        }
        if (!copies.isEmpty()) {
            moves.copyAll(copies, originOf(copies.get(0).to()), block::addBeforeTail);
        }
        for (MachineValue loaded : loads) {
            block.addBeforeTail(moves.reload(loaded, originOf(loaded)));
        }
    }

    private static Origin originOf(MachineValue value) {
        Instr source = value.source();
        return source == null ? Origin.UNKNOWN : source.origin();
    }
}
