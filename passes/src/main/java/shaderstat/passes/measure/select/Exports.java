package shaderstat.passes.measure.select;

import static org.lwjgl.util.spvc.Spv.SpvBuiltInClipDistance;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInCullDistance;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInPosition;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import shaderstat.ir.Origin;
import shaderstat.ir.Resource;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** Gathers a stage's outputs, and sends them on in vectors of four once all are known. */
final class Exports {
    /** One component. It {@code narrows} if its own instruction can round it to 16 bits. */
    record Output(MachineValue value, Origin origin, boolean narrows) {}

    private static final int COMPONENTS = 4;
    private static final int LOCATION_BYTES = 16;
    private static final int EXPORT_CLAUSE = -6;

    private final MachineBuilder builder;
    private final Expander expander;

    /** By address. */
    private final SortedMap<Long, Output> located = new TreeMap<>();

    private final SortedMap<Long, Output> position = new TreeMap<>();
    private final SortedMap<Long, Output> distances = new TreeMap<>();
    private final SortedMap<Long, Output> otherBuiltIns = new TreeMap<>();

    Exports(MachineBuilder builder, Expander expander) {
        this.builder = builder;
        this.expander = expander;
    }

    void add(Resource output, long address, Output component) {
        int builtIn = output.builtIn();
        if (builtIn == Resource.NONE) {
            located.put(address + (output.has(Resource.SECOND_SOURCE) ? LOCATION_BYTES : 0), component);
        } else if (builtIn == SpvBuiltInPosition) {
            position.put(address, component);
        } else {
            boolean clips = builtIn == SpvBuiltInClipDistance || builtIn == SpvBuiltInCullDistance;
            (clips ? distances : otherBuiltIns).put((long) builtIn << Integer.SIZE | address, component);
        }
    }

    /** Moves the position into VGPRs of its own, which is where culling hands it on. */
    MachineValue[] positionInVgprs(EntryValues values) {
        List<MachineValue> held = new ArrayList<>();
        for (var component : position.entrySet()) {
            held.add(values.toVector(component.getValue().value()));
            component.setValue(
                    new Output(held.get(held.size() - 1), component.getValue().origin(), false));
        }
        distances.clear();
        return MachineValue.arrayOf(held);
    }

    boolean hasParameters() {
        return !located.isEmpty();
    }

    /** With {@code early}, the scheduler moves the position ahead of the work for the other outputs. */
    void sendVertex(EntryValues values, boolean early) {
        Cost export = expander.cost(Sequence.EXPORT);
        sendPacked(position, export, early ? MachineInstr.POSITION : 0, values);
        sendPacked(otherBuiltIns, export, early ? MachineInstr.POSITION : 0, values);
        sendPacked(distances, export, early ? MachineInstr.POSITION : 0, values);
        Cost parameter = expander.cost(Sequence.PARAMETER_EXPORT);
        sendPacked(located, parameter.instrs() > 0 ? parameter : export, 0, values);
    }

    /** A colour goes out as pairs of 16-bit floats, unless its location has a bit in {@code wideColours}. */
    void sendFragment(EntryValues values, int wideColours) {
        Cost export = expander.cost(Sequence.EXPORT);
        List<List<Output>> colours = new ArrayList<>();
        long location = -1;
        for (long address : located.keySet()) {
            if (address / LOCATION_BYTES != location) {
                location = address / LOCATION_BYTES;
                List<Output> colour = List.copyOf(
                        located.subMap(address, (location + 1) * LOCATION_BYTES).values());
                colours.add((wideColours >>> location & 1) != 0 ? colour : pairs(colour));
            }
        }
        sendPacked(otherBuiltIns, export, 0, values);
        for (List<Output> colour : colours) {
            send(colour, export, 0, values);
        }
    }

    private List<Output> pairs(List<Output> colour) {
        List<Output> pairs = new ArrayList<>();
        for (int i = 0; i < colour.size(); i += 2) {
            Output low = colour.get(i);
            Output high = colour.get(Math.min(i + 1, colour.size() - 1));
            builder.workFor(low.origin, null);
            InstrClass kind = low.narrows && high.narrows ? InstrClass.NONE : InstrClass.VALU;
            MachineValue[] pair = {builder.vector()};
            builder.emit(kind, "pack_halves", pair, low.value, high.value)
                    .with(kind == InstrClass.NONE || i + 1 == colour.size() ? MachineInstr.WRITES_HALVES : 0);
            pairs.add(new Output(pair[0], low.origin, false));
        }
        return pairs;
    }

    private void sendPacked(SortedMap<Long, Output> outputs, Cost cost, int flags, EntryValues values) {
        List<Output> all = List.copyOf(outputs.values());
        for (int first = 0; first < all.size(); first += COMPONENTS) {
            send(all.subList(first, Math.min(all.size(), first + COMPONENTS)), cost, flags, values);
        }
    }

    private void send(List<Output> vector, Cost cost, int flags, EntryValues values) {
        builder.workFor(vector.get(0).origin, null);
        MachineValue[] operands = new MachineValue[vector.size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = values.toVector(vector.get(i).value);
        }
        for (int i = 0; i < cost.instrs(); i++) {
            boolean stored = i < cost.vmem();
            builder.emit(
                            stored ? InstrClass.VMEM : InstrClass.EXPORT,
                            "export",
                            MachineValue.NONE,
                            MachineValue.copyOf(operands, operands.length))
                    .withTuple(0, stored ? operands.length : 0)
                    .inClause(EXPORT_CLAUSE)
                    .with(flags | MachineInstr.EFFECT);
        }
    }
}
