package shaderstat.passes.measure.select;

import static org.lwjgl.util.spvc.Spv.SpvBuiltInGlobalInvocationId;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInLocalInvocationId;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInVertexIndex;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInWorkgroupId;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** Selects for what a shader is given: built-ins, inlined push constants, interpolated inputs and vertex attributes. */
final class InputSelection {
    private static final int LOCATION_BYTES = 16;
    private static final int INTERPOLATION = Resource.NO_PERSPECTIVE | Resource.CENTROID | Resource.SAMPLE;

    private final Listing listing;
    private final Placement placement;
    private final MachineBuilder builder;
    private final EntryValues values;
    private final Expander expander;
    private final Descriptors descriptors;

    /** The locations that a fragment shader reads, modulo 64. */
    private long locations;

    private @Nullable MachineValue vertexBuffer;
    private @Nullable MachineValue vertexIndex;

    InputSelection(AnalysedShader shader, SelectionTools tools) {
        listing = shader.listing();
        placement = shader.placement();
        builder = tools.builder();
        values = tools.values();
        expander = tools.expander();
        descriptors = tools.descriptors();
    }

    int fragmentInputs() {
        return Long.bitCount(locations);
    }

    /** Takes a load that goes to no memory. */
    void select(int entry) {
        Resource input = listing.instr(entry).resource();
        long dword = listing.constantAddress(entry) / Integer.BYTES;
        if (input.space() == Space.PUSH_CONSTANT) {
            for (int part = 0; part < values.parts(entry); part++) {
                values.bind(entry, part, builder.argument(Arguments.pushConstant(dword + part), Bank.SCALAR));
            }
        } else if (input.builtIn() != Resource.NONE) {
            selectBuiltIn(entry, input.builtIn(), dword);
        } else {
            interpolate(entry, input);
        }
    }

    private void selectBuiltIn(int entry, int builtIn, long component) {
        Unit unit = placement.unit(entry);
        Bank bank = placement.isDivergent(entry) ? Bank.VECTOR : Bank.SCALAR;
        if (builtIn == SpvBuiltInVertexIndex) {
            values.bind(entry, 0, vertexIndex());
        } else if (unit == Unit.NONE) {
            values.bind(entry, 0, builder.argument(Arguments.builtIn(builtIn, component), bank));
        } else if (builtIn == SpvBuiltInGlobalInvocationId) {
            MachineValue group = builder.argument(Arguments.builtIn(SpvBuiltInWorkgroupId, component), Bank.SCALAR);
            MachineValue local = builder.argument(Arguments.builtIn(SpvBuiltInLocalInvocationId, component), bank);
            builder.emit(InstrClass.VALU, "global_id", values.define(entry), group, local)
                    .addWords(1);
        } else {
            MachineValue raw = builder.argument(Arguments.builtIn(builtIn, component), bank);
            builder.emit(unit == Unit.SALU ? InstrClass.SALU : InstrClass.VALU, "built_in", values.define(entry), raw);
        }
    }

    private void interpolate(int entry, Resource input) {
        if (locations == 0) {
            expander.expand(
                    Sequence.FRAGMENT_INPUT_SETUP,
                    0,
                    MachineValue.NONE,
                    builder.argument(Arguments.INPUT_BASE, Bank.SCALAR));
        }
        locations |= 1L << (listing.constantAddress(entry) / LOCATION_BYTES);
        boolean flat = input.has(Resource.FLAT);
        Cost cost = expander.cost(flat ? Sequence.FLAT_INPUT : Sequence.INTERPOLATE);
        MachineValue[] weights =
                flat ? new MachineValue[] {builder.immediate, builder.immediate} : barycentrics(entry, input);
        MachineValue vertices = builder.immediate;
        if (cost.lds() > 0) {
            vertices = builder.define(InstrClass.PARAMETER_LOAD, "load_parameter", builder.vector());
        }
        int flags = cost.lds() > 0 ? 0 : MachineInstr.INTERPOLATES;
        MachineValue sum = builder.immediate;
        for (int step = 0; step < Math.max(1, cost.valu()); step++) {
            MachineValue[] result =
                    step >= cost.valu() - 1 ? values.define(entry, true) : new MachineValue[] {builder.vector()};
            builder.emit(InstrClass.VALU, "interpolate", result, weights[step % 2], vertices, sum)
                    .with(flags | (step > 0 && cost.lds() == 0 ? MachineInstr.ACCUMULATES : 0))
                    .addWords(cost.lds() > 0 ? 1 : 0);
            sum = result[0];
        }
    }

    private MachineValue[] barycentrics(int entry, Resource input) {
        MachineValue[] weights = new MachineValue[2];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = builder.argument(Arguments.barycentric(input.qualifiers() & INTERPOLATION, i), Bank.VECTOR);
        }
        if (listing.arity(entry) <= 2) {
            return weights;
        }
        MachineValue[] moved = {builder.vector(), builder.vector()};
        MachineValue last = values.get(listing.operand(entry, listing.arity(entry) - 1));
        expander.expand(
                Sequence.BARYCENTRICS_AT,
                0,
                moved,
                weights[0],
                weights[1],
                values.get(listing.operand(entry, 2)),
                last);
        return moved;
    }

    MachineValue vertexBuffer() {
        MachineValue buffer = vertexBuffer;
        if (buffer == null || !builder.isInScope(buffer)) {
            buffer = descriptors.loadFrom(Descriptors.VERTEX_BUFFERS, builder.immediate, Descriptors.BUFFER_SIZE);
            vertexBuffer = buffer;
        }
        return buffer;
    }

    MachineValue vertexIndex() {
        MachineValue index = vertexIndex;
        if (index == null || !builder.isInScope(index)) {
            MachineValue id = builder.argument(Arguments.builtIn(SpvBuiltInVertexIndex, 0), Bank.VECTOR);
            index = expander.define(
                    Sequence.VERTEX_BUFFER, builder.vector(), builder.argument(Arguments.BASE_VERTEX, Bank.SCALAR), id);
            vertexIndex = index;
        }
        return index;
    }
}
