package shaderstat.passes.measure.select;

import static org.lwjgl.util.spvc.Spv.SpvBuiltInInstanceIndex;
import static org.lwjgl.util.spvc.Spv.SpvBuiltInVertexIndex;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.ir.Origin;
import shaderstat.ir.Shader;
import shaderstat.ir.Stage;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.Invariance;
import shaderstat.passes.measure.analysis.KeptValues;
import shaderstat.passes.measure.analysis.Varyings;
import shaderstat.passes.measure.analysis.WaveTarget;
import shaderstat.passes.measure.flat.FlatShader;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.flat.Slice;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.MachineValue;

/** Selects a whole shader: its own code, and what the driver wraps around that because of its stage. */
public final class StageCode {
    /**
     * The code before it is scheduled.
     *
     * @param lds the bytes that it asks for
     * @param limitingLds the bytes that count against its waves
     * @param scratch the bytes that its arrays take for each lane
     */
    public record Selected(MachineProgram program, long lds, long limitingLds, long scratch) {}

    // Where a primitive shader finds these, after the VGPRs that describe its primitive.
    private static final int VERTEX_ID_REGISTER = 5;
    private static final int INSTANCE_ID_REGISTER = 8;

    /** The waves of a primitive shader's workgroup, which share its LDS. */
    private static final int CULLING_WAVES = 2;

    private final FlatShader flat;
    private final Shader shader;
    private final WaveTarget target;
    private final GpuModel gpu;
    private final MachineBuilder builder;
    private final Expander expander;
    private final Branching branching;
    private final Exports exports;
    private long scratch;
    private int fragmentInputs;
    private boolean discards;

    private StageCode(FlatShader flat, WaveTarget target) {
        this.flat = flat;
        shader = flat.shader();
        this.target = target;
        gpu = target.gpu();
        builder = new MachineBuilder(target);
        expander = new Expander(builder, gpu.instructions());
        branching = new Branching(builder, expander);
        exports = new Exports(builder, expander);
    }

    public static Selected select(FlatShader flat, WaveTarget target) {
        return new StageCode(flat, target).select(flat.listing());
    }

    private Selected select(Listing listing) {
        long lds = shader.info().sharedBytes();
        long limitingLds = target.stage() == Stage.CS || target.stage() == Stage.TASK ? lds : 0;
        if (target.stage() == Stage.CS && shader.info().workgroupSize() % target.waveSize() == 0) {
            branching.setActiveLanes(builder.immediate);
        }
        switch (target.stage()) {
            case VS, TES -> {
                lds = selectVertex(listing) ? gpu.limit(HardwareLimit.CULLING_LDS) : 0;
                limitingLds = lds / CULLING_WAVES;
            }
            case FS -> {
                exports.sendFragment(
                        selectBody(listing, Map.of()), shader.pipeline().wideColours());
                limitingLds = (long) fragmentInputs * gpu.limit(HardwareLimit.LDS_PER_INPUT);
            }
            case MESH -> wrap(listing, Sequence.VERTEX_PROLOGUE, Sequence.PARAMETER_SETUP, Sequence.MESH_OUTPUT);
            case GS -> wrap(listing, Sequence.VERTEX_PROLOGUE, Sequence.PARAMETER_SETUP, Sequence.GEOMETRY_OUTPUT);
            case RCHIT, RMISS, RAHIT, RINT, RCALL -> wrap(listing, Sequence.RAY_STAGE);
            case TCS -> wrap(listing, Sequence.TESSELLATION_FACTORS);
            case CS, TASK, RGEN -> wrap(listing);
        }
        builder.workFor(Origin.UNKNOWN, null);
        if (discards) {
            addFixed(Sequence.EARLY_EXIT);
        }
        addFixed(Sequence.PROGRAM_END);
        builder.emit(InstrClass.END, "end", MachineValue.NONE).with(MachineInstr.FIXED);
        return new Selected(builder.program, lds, limitingLds, scratch);
    }

    private EntryValues selectBody(Listing listing, Map<Integer, List<MachineValue>> given) {
        AnalysedShader analysed = AnalysedShader.analyse(listing, shader, target);
        SelectionTools tools = SelectionTools.of(analysed, builder, expander, branching);
        given.forEach((entry, parts) -> {
            tools.values().bind(entry, 0, parts.get(0));
            tools.values().bind(entry, 1, parts.get(1));
        });
        InstrSelector selector = new InstrSelector(analysed, tools, exports);
        selector.select();
        scratch = Math.max(scratch, analysed.arrays().scratchBytesPerLane());
        fragmentInputs = selector.fragmentInputs();
        discards |= selector.discards();
        builder.workFor(Origin.UNKNOWN, null);
        return tools.values();
    }

    private void wrap(Listing listing, Sequence... sequences) {
        selectBody(listing, Map.of());
        for (Sequence sequence : sequences) {
            addFixed(sequence);
        }
    }

    private void addFixed(Sequence sequence, MachineValue... operands) {
        builder.workFor(Origin.UNKNOWN, null);
        expander.expand(sequence, MachineInstr.FIXED, MachineValue.NONE, operands);
    }

    /** A primitive shader runs the vertex shader in a branch. Returns whether it culls. */
    private boolean selectVertex(Listing listing) {
        boolean primitiveShader = gpu.has(Feature.PRIMITIVE_SHADERS);
        boolean culls = expander.cost(Sequence.PRIMITIVE_CULLING).instrs() > 0
                && shader.pipeline().drawsTriangles()
                && Varyings.allowCulling(listing);
        MachineValue[] primitive = {builder.immediate, builder.immediate};
        if (primitiveShader && gpu.limit(HardwareLimit.MAX_VGPRS) > INSTANCE_ID_REGISTER) {
            primitive[0] = builder.argument(Arguments.PRIMITIVE_VERTICES, Bank.VECTOR);
            primitive[1] = culls ? builder.argument(Arguments.MORE_PRIMITIVE_VERTICES, Bank.VECTOR) : primitive[0];
            builder.argument(Arguments.builtIn(SpvBuiltInVertexIndex, 0), Bank.VECTOR)
                    .setRegister(VERTEX_ID_REGISTER);
            builder.argument(Arguments.builtIn(SpvBuiltInInstanceIndex, 0), Bank.VECTOR)
                    .setRegister(INSTANCE_ID_REGISTER);
        }
        addFixed(Sequence.VERTEX_PROLOGUE);
        Invariance.mark(listing);
        if (culls) {
            Varyings.keepForCulling(listing, false);
        }
        Varyings.eraseRedundant(listing);
        Slice.eraseUnneeded(listing);
        Map<Integer, List<MachineValue>> kept = culls ? cull(listing, primitive) : Map.of();
        branching.fallInto(primitiveShader ? Branching.DIVERGENT_SIDE : 1);
        EntryValues values = selectBody(listing, kept);
        if (exports.hasParameters() && expander.cost(Sequence.PARAMETER_SETUP).instrs() > 0) {
            addFixed(Sequence.PARAMETER_SETUP);
        }
        // The primitive leaves ahead of the vertices only where these take a single block and no stores.
        boolean primitiveFirst = shader.body().isSingleBlock()
                && expander.cost(Sequence.PARAMETER_EXPORT).instrs() == 0;
        exports.sendVertex(values, !primitiveShader || (culls && primitiveFirst));
        branching.fallInto(primitiveShader ? 1 / Branching.DIVERGENT_SIDE : 1);

        if (!primitiveFirst) {
            builder.emit(InstrClass.NONE, "primitive", MachineValue.NONE, primitive[0])
                    .with(MachineInstr.FIXED);
        }
        return culls;
    }

    /** Computes the position alone, and culls by it. Returns, by entry, the values that {@code rest} is given from there. */
    private Map<Integer, List<MachineValue>> cull(Listing rest, MachineValue[] primitive) {
        Listing part = flat.listing();
        Invariance.mark(part);
        Varyings.keepForCulling(part, true);
        Slice.eraseUnneeded(part);
        int[] shared = KeptValues.handOver(part, rest);
        int outer = builder.openScope();
        branching.fallInto(Branching.DIVERGENT_SIDE);
        EntryValues values = selectBody(part, Map.of());
        MachineValue[] position = exports.positionInVgprs(values);
        Map<Integer, List<MachineValue>> kept = new HashMap<>();
        for (int i = 0; i < shared.length; i++) {
            int entry = part.operand(part.size() - 1, i);
            kept.put(shared[i], List.of(values.get(entry, 0), values.get(entry, 1)));
            rest.give(shared[i], values.get(entry).isVector());
        }
        builder.closeScope(outer);
        branching.fallInto(1 / Branching.DIVERGENT_SIDE);
        for (int first = 0; first + 1 < position.length; first += 2) {
            // The position goes through LDS in pairs.
            builder.emit(InstrClass.NONE, "pair", MachineValue.NONE, position[first], position[first + 1])
                    .withTuple(0, 2)
                    .with(MachineInstr.FIXED | MachineInstr.LOOSE_TUPLE);
        }
        MachineValue[] operands = MachineValue.copyOf(primitive, primitive.length + position.length);
        System.arraycopy(position, 0, operands, primitive.length, position.length);
        addFixed(Sequence.PRIMITIVE_CULLING, operands);
        if (shared.length > 0) {
            Slice.eraseUnneeded(rest);
        }
        return kept;
    }
}
