package shaderstat.passes.measure.select;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.ir.ImageAccess;
import shaderstat.ir.ImageAccess.Role;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.AccessGroups;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.Combiner;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.Literals;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** Selects the instructions for textures and storage images. */
final class ImageSelection {
    private static final int CHANNELS = 4;
    private static final int CUBE_AXES = 3;

    /** The sequence for a cube's coordinates ends in a reciprocal and two multiply-adds. */
    private static final int PROJECTION_STEPS = 3;

    private final Listing listing;
    private final AccessGroups groups;
    private final Combiner combiner;
    private final MachineBuilder builder;
    private final EntryValues values;
    private final Expander expander;
    private final Descriptors descriptors;
    private final Branching branching;
    private final QuadMode quads;
    private final boolean scatteredAddresses;

    /** What has been worked out from coordinates, for the next access that has the same ones. */
    private final Map<List<MachineValue>, List<MachineValue>> derived = new HashMap<>();

    ImageSelection(AnalysedShader shader, SelectionTools tools) {
        listing = shader.listing();
        groups = shader.groups();
        combiner = shader.combiner();
        builder = tools.builder();
        values = tools.values();
        expander = tools.expander();
        descriptors = tools.descriptors();
        branching = tools.branching();
        quads = tools.quads();
        scatteredAddresses = shader.target().gpu().has(Feature.SCATTERED_ADDRESSES);
    }

    void select(int entry) {
        Op op = listing.op(entry);
        ImageAccess access = listing.instr(entry).imageAccess();
        int image = listing.operand(entry, 0);
        int size = access.dim() == ImageAccess.Dim.BUFFER ? Descriptors.BUFFER_SIZE : Descriptors.IMAGE_SIZE;
        boolean query = op == Op.QUERY_SIZE || op == Op.QUERY_LEVELS || op == Op.QUERY_SAMPLES;
        int samplerAt = query || op == Op.FETCH ? -1 : access.roles().indexOf(Role.SAMPLER);
        int sampler = samplerAt < 0 ? image : listing.operand(entry, samplerAt);
        List<MachineValue> data = valuesOf(entry, access, Role.DATA);
        data.replaceAll(values::toVector);
        List<MachineValue> address = query ? List.of() : address(entry, access, samplerAt >= 0);
        boolean inTurns = descriptors.differsByLane(image) || descriptors.differsByLane(sampler);
        MachineValue index = builder.immediate;
        if (inTurns) {
            index = branching.openWaterfall(values.get(descriptors.differsByLane(image) ? image : sampler));
        }
        MachineValue descriptor = descriptor(image, index, size, false);
        if (query) {
            decodeSizes(entry, descriptor);
        } else {
            List<MachineValue> operands = new ArrayList<>(data);
            operands.addAll(address);
            operands.add(descriptor);
            if (samplerAt >= 0) {
                operands.add(descriptor(sampler, index, Descriptors.BUFFER_SIZE, true));
            }
            int flags = flagsOf(entry, op) | (data.isEmpty() && scatteredAddresses ? MachineInstr.LOOSE_TUPLE : 0);
            builder.emit(InstrClass.VMEM, op.label(), results(entry, op), MachineValue.arrayOf(operands))
                    .withTuple(0, data.isEmpty() ? address.size() : data.size())
                    .inClause(descriptor.id())
                    .with(flags);
        }
        if (inTurns) {
            branching.closeWaterfall();
        }
    }

    private MachineValue descriptor(int handle, MachineValue index, int size, boolean sampler) {
        return descriptors.differsByLane(handle)
                ? descriptors.load(handle, index, size)
                : descriptors.of(handle, size, sampler);
    }

    private int flagsOf(int entry, Op op) {
        Instr instr = listing.instr(entry);
        return MachineInstr.TEXTURE
                | quads.flagsFor(entry)
                | (op.hasEffect() ? MachineInstr.EFFECT : 0)
                | (instr.isPure() ? 0 : MachineInstr.ORDERED_GLOBAL);
    }

    private List<MachineValue> valuesOf(int entry, ImageAccess access, Role role) {
        List<MachineValue> found = new ArrayList<>();
        for (int i = 1; i < listing.arity(entry) && found.size() < 2 * CHANNELS; i++) {
            if (access.roles().get(i) == role) {
                found.add(values.get(listing.operand(entry, i)));
            }
        }
        return found;
    }

    private List<MachineValue> address(int entry, ImageAccess access, boolean sampled) {
        List<MachineValue> address = new ArrayList<>();
        List<MachineValue> hoisted = quads.coordinatesOf(entry);
        List<MachineValue> coordinates =
                hoisted.isEmpty() ? valuesOf(entry, access, Role.COORDINATE) : new ArrayList<>(hoisted);
        List<MachineValue> offsets = valuesOf(entry, access, Role.OFFSET);
        if (access.dim() == ImageAccess.Dim.SUBPASS) {
            // An input attachment is read at the fragment's own pixel and layer.
            MachineValue pixel = builder.argument(Arguments.PIXEL, Bank.VECTOR);
            MachineValue layer = builder.argument(Arguments.LAYER, Bank.VECTOR);
            coordinates =
                    List.of(derive("ubfe", pixel), derive("ushr", pixel, builder.immediate), derive("ubfe", layer));
        } else if (sampled) {
            prepareCoordinates(access, coordinates);
            if (!offsets.isEmpty()) {
                address.add(offsets.get(0));
            }
        } else {
            for (int i = 0; i < Math.min(offsets.size(), coordinates.size()); i++) {
                if (!Literals.isZero(offsets.get(i))) {
                    coordinates.set(i, derive("iadd", coordinates.get(i), offsets.get(i)));
                }
            }
        }
        for (int i = 1; i < listing.arity(entry) && address.size() < 2 * CHANNELS; i++) {
            Role role = access.roles().get(i);
            if (role == Role.BIAS || role == Role.REFERENCE || role == Role.GRADIENT) {
                address.add(values.get(listing.operand(entry, i)));
            }
        }
        address.addAll(coordinates);
        for (int i = 1; i < listing.arity(entry); i++) {
            Role role = access.roles().get(i);
            MachineValue value = values.get(listing.operand(entry, i));
            if (role == Role.SAMPLE && !listing.op(entry).hasEffect()) {
                value = storedSample(listing.operand(entry, 0), coordinates, value);
            }
            // Level 0 has opcodes of its own.
            if (role == Role.SAMPLE || role == Role.MIN_LOD || (role == Role.LOD && !Literals.isZero(value))) {
                address.add(value);
            }
        }
        for (int i = 0; i < address.size(); i++) {
            // A copy that need not lie beside the others can serve later accesses too.
            MachineValue part = address.get(i);
            boolean shared = scatteredAddresses && part.bank() == Bank.SCALAR;
            address.set(i, shared ? derive("mov", part) : values.toVector(part));
        }
        return address;
    }

    /** Where a multisampled image is compressed, a second image says in which place each pixel keeps each sample. */
    private MachineValue storedSample(int image, List<MachineValue> coordinates, MachineValue sample) {
        if (expander.cost(Sequence.SAMPLE_MASK).instrs() == 0 || descriptors.differsByLane(image)) {
            return sample;
        }
        List<MachineValue> operands = new ArrayList<>(coordinates);
        operands.add(descriptors.of(image, Descriptors.IMAGE_SIZE, true));
        List<MachineValue> key = List.copyOf(operands);
        List<MachineValue> mask = derived.get(key);
        if (mask == null || !builder.isInScope(mask.get(0))) {
            operands.subList(0, coordinates.size()).replaceAll(values::toVector);
            MachineValue[] result = {builder.vector()};
            builder.emit(InstrClass.VMEM, "load_sample_mask", result, MachineValue.arrayOf(operands))
                    .with(MachineInstr.TEXTURE);
            mask = List.of(result);
            derived.put(key, mask);
        }
        return expander.define(Sequence.SAMPLE_MASK, builder.vector(), mask.get(0), sample);
    }

    /** Rounds a layer, and turns a direction into a place on a cube's face. */
    private void prepareCoordinates(ImageAccess access, List<MachineValue> coordinates) {
        int last = coordinates.size() - 1;
        if (access.arrayed() && last > 0 && coordinates.get(last).bank() != Bank.CONSTANT) {
            coordinates.set(last, derive("fround_even", coordinates.get(last)));
        }
        if (access.dim() != ImageAccess.Dim.CUBE || coordinates.size() < CUBE_AXES) {
            return;
        }
        List<MachineValue> direction = List.copyOf(coordinates);
        List<MachineValue> place = derived.get(direction);
        if (place == null || !builder.isInScope(place.get(0))) {
            place = projectOnFace(MachineValue.arrayOf(direction));
            derived.put(direction, place);
        }
        coordinates.clear();
        coordinates.addAll(place);
    }

    /** Finds the major axis, the two others and the face, and then divides those two by the first. */
    private List<MachineValue> projectOnFace(MachineValue[] direction) {
        MachineValue[] parts = {builder.vector(), builder.vector(), builder.vector(), builder.vector()};
        Cost cost = expander.cost(Sequence.CUBE_COORDINATES);
        expander.expand(
                Cost.ofVector(Math.max(0, cost.valu() - PROJECTION_STEPS)),
                "cube",
                InstrClass.VALU,
                0,
                parts,
                direction);
        InstrClass slow = cost.slow() > 0 ? InstrClass.TRANSCENDENTAL : InstrClass.VALU;
        MachineValue scale = builder.define(slow, "frcp", builder.vector(), parts[0]);
        return List.of(
                builder.define(InstrClass.VALU, "ffma", builder.vector(), parts[1], scale, builder.immediate),
                builder.define(InstrClass.VALU, "ffma", builder.vector(), parts[2], scale, builder.immediate),
                parts[3]);
    }

    private MachineValue derive(String name, MachineValue... operands) {
        List<MachineValue> known = derived.get(List.of(operands));
        if (known == null || !builder.isInScope(known.get(0))) {
            known = List.of(builder.define(InstrClass.VALU, name, builder.vector(), operands.clone()));
            derived.put(List.of(operands), known);
        }
        return known.get(0);
    }

    /** Only the channels that are read are fetched, except by a gather. */
    private MachineValue[] results(int entry, Op op) {
        List<MachineValue> results = new ArrayList<>(CHANNELS);
        for (int extract = groups.first(entry); extract != 0; extract = groups.next(extract)) {
            if (combiner.isNeeded(extract)) {
                builder.workFor(listing.origin(entry), listing.instr(extract));
                results.addAll(0, List.of(values.define(extract, true)));
            }
        }
        while (op == Op.GATHER && results.size() < CHANNELS) {
            results.add(builder.vector());
        }
        return MachineValue.arrayOf(results);
    }

    /** Sizes are decoded from the descriptor, for each result that is used. */
    private void decodeSizes(int entry, MachineValue descriptor) {
        MachineValue level = values.get(listing.operand(entry, listing.arity(entry) - 1));
        for (int extract = groups.first(entry); extract != 0; extract = groups.next(extract)) {
            expander.expand(
                    Sequence.SIZE_QUERY,
                    0,
                    values.define(extract),
                    descriptor,
                    listing.arity(entry) > 1 ? level : builder.immediate);
        }
    }
}
