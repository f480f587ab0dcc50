package shaderstat.passes.measure.select;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineEdge;
import shaderstat.passes.measure.machine.MachineEdge.Flow;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineLoop;
import shaderstat.passes.measure.machine.MachineValue;

/** The steps that all control flow is made of: new blocks with their weights, branches, and the mask of active lanes. */
final class Branching {
    // RADV's guesses for how often one side of an if runs.
    static final double UNIFORM_SIDE = 0.5;
    static final double DIVERGENT_SIDE = 0.75;

    /** RADV's guesses for the trips of a loop that is in no other, in one other, and in more. */
    private static final int[] GUESSED_TRIPS = {8, 4, 2};

    // Beyond these the figure means nothing, and must neither overflow nor vanish.
    private static final double MAX_WEIGHT = 1 << 20;
    private static final double MIN_WEIGHT = 1e-9;

    private final MachineBuilder builder;
    private final Expander expander;

    /** A value that is known to equal the mask of active lanes, so that it need not be saved again. */
    private @Nullable MachineValue activeLanes;

    private MachineBlock beforeWaterfall;
    private MachineValue waterfallLanes;
    private int waterfallScope;

    Branching(MachineBuilder builder, Expander expander) {
        this.builder = builder;
        this.expander = expander;
        beforeWaterfall = builder.block();
        waterfallLanes = builder.immediate;
    }

    @Nullable
    MachineValue activeLanes() {
        return activeLanes;
    }

    void setActiveLanes(@Nullable MachineValue known) {
        activeLanes = known;
    }

    MachineValue saveLanes() {
        MachineValue known = activeLanes;
        return known != null ? known : builder.define(InstrClass.SALU, "save_lanes", builder.mask());
    }

    /** Starts a block that runs a share of the times that another does, in the same loop. */
    void start(MachineBlock next, MachineBlock like, double share) {
        builder.start(next, Math.max(MIN_WEIGHT, like.weight() * share), like.loop());
    }

    /** Starts a new block that the current one leads to. */
    void fallInto(double share) {
        MachineBlock from = builder.block();
        start(new MachineBlock(), from, share);
        connect(from, builder.block(), Flow.BOTH);
    }

    static void connect(MachineBlock from, MachineBlock to, Flow flow) {
        MachineEdge.connect(from, to, flow, MachineValue.NONE);
    }

    /** Starts the header of a loop inside the current one. */
    void startLoop(MachineBlock header, MachineBlock exit) {
        MachineBlock before = builder.block();
        MachineLoop outer = before.loop();
        int depth = outer == null ? 0 : outer.depth() + 1;
        double weight = before.weight() * GUESSED_TRIPS[Math.min(depth, GUESSED_TRIPS.length - 1)];
        builder.start(header, Math.min(MAX_WEIGHT, weight), new MachineLoop(header, exit, outer, depth));
    }

    /** Adds a branch to a block's tail. */
    void branch(MachineBlock from, String name, int flags, MachineBlock target, MachineValue... condition) {
        MachineInstr branch = builder.make(InstrClass.BRANCH, name, MachineValue.NONE, condition);
        branch.setTarget(target);
        from.addToTail(branch.with(flags | MachineInstr.FIXED));
    }

    /** Adds a sequence that changes the active lanes to the current block's tail. */
    void switchLanes(Cost cost, String name, int flags, MachineValue[] results, MachineValue... operands) {
        int count = cost.instrs();
        for (int i = 0; i < Math.max(1, count); i++) {
            InstrClass kind = count == 0
                    ? InstrClass.NONE
                    : i < cost.salu()
                            ? InstrClass.SALU
                            : i < count - cost.branches() ? InstrClass.OTHER : InstrClass.BRANCH;
            MachineInstr instr =
                    i == 0 ? builder.make(kind, name, results, operands) : builder.make(kind, name, MachineValue.NONE);
            // What is dropped before the tail is used must not count as part of it.
            if (kind == InstrClass.NONE) {
                builder.block().addBeforeTail(instr.with(flags | MachineInstr.FIXED));
            } else {
                builder.block().addToTail(instr.with(flags | MachineInstr.FIXED));
            }
        }
        activeLanes = null;
    }

    void restoreLanes(MachineValue saved) {
        expander.expand(Sequence.DIVERGENT_END, MachineInstr.FIXED, MachineValue.NONE, saved);
        activeLanes = saved;
    }

    /**
     * An instruction takes its descriptors from SGPRs, so lanes that differ in one are served in turns, by a loop. Returns
     * the index that the lanes of a turn share.
     */
    MachineValue openWaterfall(MachineValue index) {
        Cost cost = expander.cost(Sequence.WATERFALL);
        waterfallLanes = saveLanes();
        beforeWaterfall = builder.block();
        builder.emit(InstrClass.SALU, "save_lanes", MachineValue.NONE).with(MachineInstr.FIXED);
        waterfallScope = builder.openScope();
        MachineBlock header = new MachineBlock();
        startLoop(header, new MachineBlock());
        connect(beforeWaterfall, header, Flow.BOTH);
        MachineValue[] shared = {builder.scalar(1)};
        expander.expand(
                Cost.ofVector(cost.valu()),
                Sequence.WATERFALL.label(),
                InstrClass.VALU,
                MachineInstr.FIXED,
                shared,
                index);
        fallInto(DIVERGENT_SIDE);
        return shared[0];
    }

    void closeWaterfall() {
        Cost cost = expander.cost(Sequence.WATERFALL);
        MachineLoop loop = Objects.requireNonNull(builder.block().loop());
        fallInto(1 / DIVERGENT_SIDE);
        switchLanes(Cost.ofScalar(cost.salu()), Sequence.WATERFALL.label(), 0, MachineValue.NONE);
        MachineBlock latch = builder.block();
        branch(latch, "branch_if_lanes", 0, loop.header());
        connect(latch, loop.header(), Flow.WAVE);
        builder.closeScope(waterfallScope);
        start(loop.exit(), beforeWaterfall, 1);
        connect(latch, loop.exit(), Flow.BOTH);
        restoreLanes(waterfallLanes);
    }
}
