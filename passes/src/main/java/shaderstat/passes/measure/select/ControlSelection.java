package shaderstat.passes.measure.select;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Op;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.Combiner;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.Schedule;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineEdge;
import shaderstat.passes.measure.machine.MachineEdge.Flow;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** Selects the blocks, the branches and the changes of the execution mask for ifs and loops. */
final class ControlSelection {
    /** An if or a loop that is being selected. */
    private static final class Open {
        final int marker;
        final MachineBlock before;

        /** The else side or the latch, and the block after the construct. */
        final MachineBlock middle = new MachineBlock();

        final MachineBlock after = new MachineBlock();
        final MachineBlock header = new MachineBlock();

        @Nullable
        MachineValue lanesBefore;

        @Nullable
        MachineValue saved;

        int outerScope;
        boolean hasElse;

        Open(int marker, MachineBlock before) {
            this.marker = marker;
            this.before = before;
        }
    }

    /** The most saved masks that one jump updates. It keeps deep nests linear. */
    private static final int MAX_MASKS = 16;

    private final Listing listing;
    private final Placement placement;
    private final Combiner combiner;
    private final Schedule schedule;
    private final MachineBuilder builder;
    private final EntryValues values;
    private final Expander expander;
    private final Branching branching;
    private final PhiSelection phis;
    private final List<Open> open = new ArrayList<>();

    ControlSelection(AnalysedShader shader, SelectionTools tools) {
        listing = shader.listing();
        placement = shader.placement();
        combiner = shader.combiner();
        schedule = shader.schedule();
        builder = tools.builder();
        values = tools.values();
        expander = tools.expander();
        branching = tools.branching();
        phis = new PhiSelection(shader, tools);
    }

    void select(int marker) {
        switch (listing.kind(marker)) {
            case IF -> openIf(marker);
            case ELSE -> openElse(innermost(), marker);
            case END_IF -> closeIf(open.remove(open.size() - 1), marker);
            case LOOP -> openLoop(marker);
            case LATCH -> openLatch(innermost(), marker);
            case END_LOOP -> closeLoop(open.remove(open.size() - 1), marker);
            case BREAK, CONTINUE -> jump(marker);
            default -> {}
        }
    }

    private Open innermost() {
        return open.get(open.size() - 1);
    }

    private void openIf(int marker) {
        int middle = listing.middle(marker);
        int end = listing.end(marker);
        int condition = listing.operand(marker, 0);
        Open branch = new Open(marker, builder.block());
        branch.hasElse = nextSelected(middle) != end || phis.anyNeeded(end + 1);
        branch.lanesBefore = branching.activeLanes();
        MachineBlock skipTo = branch.hasElse ? branch.middle : branch.after;
        boolean divergent = placement.isDivergent(marker);
        if (divergent) {
            narrowLanes(
                    branch, condition, nextSelected(middle) != end || phis.anyNeeded(end + 1) || needsLanesAfter(end));
            branching.branch(branch.before, "branch_if_no_lanes", MachineInstr.IF_NO_LANES, skipTo);
        } else {
            // A branch can also test the mask that a vector comparison has left.
            boolean inMask = placement.unit(condition) == Unit.VALU && combiner.hasOneUse(condition);
            branching.branch(
                    branch.before, "branch_unless", 0, skipTo, inMask ? values.get(condition) : values.flag(condition));
        }
        open.add(branch);
        branch.outerScope = builder.openScope();
        branching.fallInto(divergent ? Branching.DIVERGENT_SIDE : Branching.UNIFORM_SIDE);
        Branching.connect(branch.before, skipTo, divergent ? Flow.LANES : Flow.BOTH);
    }

    /** A comparison can write the execution mask itself, but then the old mask takes an instruction to save. */
    private void narrowLanes(Open branch, int condition, boolean saves) {
        MachineValue lanes = values.get(condition);
        MachineInstr last = builder.last();
        Cost cost = expander.cost(Sequence.DIVERGENT_IF);
        MachineValue known = branching.activeLanes();
        branch.saved = !saves ? null : known != null ? known : builder.mask();
        MachineValue[] results = saves && known == null ? new MachineValue[] {branch.saved} : MachineValue.NONE;
        if (last != null
                && last.kind() == InstrClass.VALU
                && last.results().length == 1
                && last.results()[0] == lanes
                && combiner.hasOneUse(condition)
                && results.length == 0
                && cost.branches() == 0) {
            last.rename(last.name() + "_lanes");
            cost = Cost.ofScalar(0);
        }
        branching.switchLanes(cost, "narrow_lanes", 0, results, lanes);
    }

    private int nextSelected(int marker) {
        int step = schedule.step(marker) + 1;
        while (listing.op(schedule.entry(step)) == Op.PHI || !combiner.isNeeded(schedule.entry(step))) {
            step++;
        }
        return schedule.entry(step);
    }

    /** Nothing needs the old mask back if the program ends here, or a divergent if, whose end sets the mask anyway. */
    private boolean needsLanesAfter(int end) {
        int next = nextSelected(end);
        int owner = listing.owner(next);
        if (listing.kind(next) == EntryKind.ELSE) {
            next = nextSelected(next);
        }
        boolean closes = listing.kind(next) == EntryKind.END_IF && listing.owner(next) == owner;
        return listing.kind(next) != EntryKind.EXIT
                && !(closes && placement.isDivergent(owner) && !phis.anyNeeded(next + 1));
    }

    private boolean bothSidesArrive(int marker) {
        return !listing.followsJump(listing.middle(marker)) && !listing.followsJump(listing.end(marker));
    }

    /** Ends a side. The wave goes on from there to {@code next}, even if the side's lanes have jumped. */
    private void closeSide(Open branch, int edge, MachineBlock next) {
        MachineBlock last = builder.block();
        boolean divergent = placement.isDivergent(branch.marker);
        if (listing.followsJump(edge)) {
            if (divergent || placement.isDivergent(edge - 1)) {
                Branching.connect(last, divergent ? next : branch.after, Flow.WAVE);
            }
        } else {
            @Nullable
            MachineValue[] inputs = bothSidesArrive(branch.marker) ? phis.inputs(edge, divergent) : MachineValue.NONE;
            if (!bothSidesArrive(branch.marker)) {
                phis.forward(edge);
            }
            boolean detours = divergent && next != branch.after;
            MachineEdge.connect(last, branch.after, detours ? Flow.LANES : Flow.BOTH, inputs);
            if (detours) {
                Branching.connect(last, next, Flow.WAVE);
            } else if (next != branch.after) {
                branching.branch(last, "branch", MachineInstr.ALWAYS, branch.after);
            }
        }
        builder.closeScope(branch.outerScope);
    }

    private void openElse(Open branch, int marker) {
        closeSide(branch, marker, branch.hasElse ? branch.middle : branch.after);
        if (!branch.hasElse) {
            return;
        }
        builder.openScope();
        MachineValue saved = branch.saved;
        if (saved == null) {
            branching.start(branch.middle, branch.before, Branching.UNIFORM_SIDE);
            branching.setActiveLanes(branch.lanesBefore);
        } else {
            branching.start(branch.middle, branch.before, 1);
            branching.switchLanes(
                    expander.cost(Sequence.DIVERGENT_ELSE),
                    "other_lanes",
                    MachineInstr.OPENS_ELSE,
                    MachineValue.NONE,
                    saved);
            branching.branch(branch.middle, "branch_if_no_lanes", MachineInstr.IF_NO_LANES, branch.after);
            branching.fallInto(Branching.DIVERGENT_SIDE);
        }
    }

    private void closeIf(Open branch, int marker) {
        boolean divergent = placement.isDivergent(branch.marker);
        if (branch.hasElse) {
            closeSide(branch, marker, branch.after);
        }
        branching.start(branch.after, branch.before, 1);
        if (bothSidesArrive(branch.marker)) {
            phis.define(marker + 1, divergent);
            if (divergent) {
                phis.mergeSides(listing.middle(branch.marker), marker);
            }
        }
        builder.workFor(listing.origin(marker), null);
        MachineValue saved = branch.saved;
        branching.setActiveLanes(divergent ? null : branch.lanesBefore);
        if (saved != null && needsLanesAfter(marker)) {
            branching.restoreLanes(saved);
        }
    }

    private void openLoop(int marker) {
        Open loop = new Open(marker, builder.block());
        @Nullable MachineValue[] inputs = phis.inputs(marker, false);
        loop.lanesBefore = branching.activeLanes();
        if (placement.isDivergent(marker)) {
            loop.saved = branching.saveLanes();
            expander.expand(Sequence.DIVERGENT_LOOP, MachineInstr.FIXED, MachineValue.NONE);
            branching.setActiveLanes(null);
        }
        open.add(loop);
        loop.outerScope = builder.openScope();
        branching.startLoop(loop.header, loop.after);
        MachineEdge.connect(loop.before, loop.header, Flow.BOTH, inputs);
        phis.define(marker + 1, false);
    }

    private void openLatch(Open loop, int marker) {
        if (!listing.followsJump(marker)) {
            leave(loop, marker, loop.middle);
        }
        builder.closeScope(loop.outerScope);
        builder.openScope();
        branching.start(loop.middle, loop.header, 1);
        phis.define(marker + 1, true);
        branching.setActiveLanes(null);
    }

    private void closeLoop(Open loop, int marker) {
        if (!listing.followsJump(marker)) {
            MachineEdge.connect(builder.block(), loop.header, Flow.BOTH, phis.inputs(marker, false));
            branching.branch(builder.block(), "branch", MachineInstr.ALWAYS, loop.header);
        }
        builder.closeScope(loop.outerScope);
        branching.start(loop.after, loop.before, 1);
        phis.define(marker + 1, true);
        builder.workFor(listing.origin(marker), null);
        MachineValue saved = loop.saved;
        branching.setActiveLanes(saved == null ? loop.lanesBefore : null);
        if (saved != null && needsLanesAfter(marker)) {
            branching.restoreLanes(saved);
        }
    }

    private void leave(Open loop, int edge, MachineBlock target) {
        phis.mergeJump(edge, loop.before);
        MachineEdge.connect(builder.block(), target, Flow.BOTH, phis.inputs(edge, true));
    }

    /** Lanes that jump alone are taken out of each mask that an if around them has saved. */
    private void jump(int marker) {
        int depth = open.size() - 1;
        while (open.get(depth).marker != listing.owner(marker)) {
            depth--;
        }
        Open loop = open.get(depth);
        MachineBlock target = listing.kind(marker) == EntryKind.BREAK ? loop.after : loop.middle;
        leave(loop, marker, target);
        if (!placement.isDivergent(marker)) {
            branching.branch(builder.block(), "branch", MachineInstr.ALWAYS, target);
            return;
        }
        Cost cost = expander.cost(Sequence.DIVERGENT_JUMP);
        for (Open around : open.subList(Math.max(depth + 1, open.size() - MAX_MASKS), open.size())) {
            MachineValue saved = around.saved;
            if (saved != null) {
                branching.switchLanes(Cost.ofScalar(cost.salu()), "retire_lanes", 0, MachineValue.NONE, saved);
            }
        }
        for (int i = 0; i < cost.branches(); i++) {
            branching.branch(builder.block(), "branch_if_all_left", MachineInstr.LEAVES_LOOP, target);
        }
    }
}
