package shaderstat.passes.measure.select;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Op;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.AccessGroups;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.HelperLanes;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** Runs a fragment shader's helper lanes from its start until, outside all control flow, no derivative is to come. */
final class QuadMode {
    private final Listing listing;
    private final AccessGroups groups;
    private final HelperLanes helpers;
    private final MachineBuilder builder;
    private final EntryValues values;
    private final Expander expander;

    /** By sample. */
    private final SortedMap<Integer, List<MachineValue>> coordinates = new TreeMap<>();

    /** While helpers run: the lanes that are no helpers. */
    private @Nullable MachineValue realLanes;

    QuadMode(AnalysedShader shader, MachineBuilder builder, EntryValues values, Expander expander) {
        this.values = values;
        listing = shader.listing();
        groups = shader.groups();
        helpers = shader.helpers();
        this.builder = builder;
        this.expander = expander;
    }

    void begin() {
        if (helpers.lastDerivative() > 0
                && expander.cost(Sequence.WHOLE_QUAD_MODE).instrs() > 0) {
            realLanes = builder.define(InstrClass.SALU, "save_lanes", builder.mask());
            expander.expand(Sequence.WHOLE_QUAD_MODE, MachineInstr.FIXED, MachineValue.NONE);
        }
    }

    boolean isOn() {
        return realLanes != null;
    }

    /** To be called before each marker. It copies the coordinates that a construct's samples take from before it. */
    void beforeMarker(int marker) {
        EntryKind kind = listing.kind(marker);
        if (listing.region(marker) != Listing.ENTRY
                || (kind != EntryKind.IF && kind != EntryKind.LOOP && kind != EntryKind.EXIT)) {
            return;
        }
        for (int sample : helpers.hoistedSamples()) {
            for (int i = 0; helpers.hoistedTo(sample) == marker && i < listing.arity(sample); i++) {
                if (helpers.isDerived(sample, i)) {
                    MachineValue copy = builder.define(
                            InstrClass.VALU, "mov", builder.vector(), values.get(listing.operand(sample, i)));
                    coordinates
                            .computeIfAbsent(sample, first -> new ArrayList<>())
                            .add(copy);
                    builder.program.reserveTopOfFile();
                }
            }
        }
        endIfDone(marker + 1);
    }

    /** Every lane's copy of those coordinates must last through the construct, whichever side it takes. */
    void afterMarker(int marker) {
        if (listing.region(marker) == Listing.ENTRY && marker == listing.end(listing.owner(marker))) {
            for (List<MachineValue> copies : coordinates.values()) {
                builder.emit(InstrClass.NONE, "release", MachineValue.NONE, MachineValue.arrayOf(copies))
                        .with(MachineInstr.FIXED);
            }
            coordinates.clear();
        }
    }

    /** Empty unless they were taken before the construct. */
    List<MachineValue> coordinatesOf(int sample) {
        return coordinates.getOrDefault(sample, List.of());
    }

    private void endIfDone(int position) {
        MachineValue lanes = realLanes;
        if (lanes != null && position > helpers.lastDerivative()) {
            builder.emit(InstrClass.SALU, "drop_helpers", MachineValue.NONE, lanes)
                    .with(MachineInstr.FIXED);
            realLanes = null;
        }
    }

    /** For a vector memory instruction: whether helper lanes are to sit it out. */
    int flagsFor(int access) {
        boolean needed = helpers.compute(access);
        for (int member = groups.first(access); member != 0; member = groups.next(member)) {
            needed |= helpers.compute(member) && listing.op(access) != Op.STORE;
        }
        if (listing.region(access) == Listing.ENTRY) {
            endIfDone(access);
        }
        return isOn() && !needed ? MachineInstr.SKIPS_HELPERS : 0;
    }
}
