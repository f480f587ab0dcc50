package shaderstat.passes.loop;

import java.util.ArrayList;
import java.util.List;
import shaderstat.ir.Block;
import shaderstat.ir.Builder;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.edit.Cloner;
import shaderstat.passes.Decision;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;

/** The two passes that move the {@code if} at the top of a loop to its end, where its first outcome is known. */
public final class RotateLoops implements Pass {
    /** The step of a counter or two. What comes before the select is copied. */
    private static final int MAX_BEFORE_SELECT = 8;

    private final boolean exits;

    private record Rotated(Origin origin, boolean exit) implements Decision {
        @Override
        public boolean applied() {
            return true;
        }

        @Override
        public String describe(PassContext context) {
            return exit ? "inverted: its test has moved to its end" : "the test for its first trip has been taken out";
        }
    }

    private RotateLoops(boolean exits) {
        this.exits = exits;
    }

    /** For a flag that skips the step on the first trip, behind which loop analysis cannot see the counter. */
    public static Pass peelFirstTrip() {
        return new RotateLoops(false);
    }

    /** For an exit that the first trip passes. With the test at the end, all the body is sure to run. */
    public static Pass invertLoops() {
        return new RotateLoops(true);
    }

    @Override
    public String name() {
        return exits ? "invert-loops" : "peel-first-trip";
    }

    @Override
    public String summary() {
        return exits
                ? "Moves a loop's test to its end, if the first trip is sure to pass it."
                : "Takes out of a loop the test of a flag that is set on its first trip alone.";
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        boolean changed = false;
        Cloner cloner = null;
        for (Loop loop : innermostFirst(shader)) {
            changed |= !exits && splitAfterFlaggedSelect(shader, loop);
            If branch = Rotation.firstBranch(loop);
            Instr first = branch == null ? null : Rotation.constantOn(shader, loop, 0, branch.condition());
            if (branch == null || first == null) {
                continue;
            }
            int side = first.isConstant(1) ? 0 : 1;
            if (!hasBreak(loop, branch.side(side))
                    && branch.side(side).fallsThrough()
                    && suits(shader, loop, branch, side)) {
                cloner = cloner == null ? new Cloner(shader) : cloner;
                int before = shader.idBound();
                new Rotation(shader, cloner, loop, branch).rotate(side);
                context.spend(shader.idBound() - before);
                loop.setInverted(exits || loop.isInverted());
                changed = true;
                if (context.decisions().isDetailed()) {
                    context.decisions().add(new Rotated(loop.origin(), exits));
                }
            }
        }
        return changed;
    }

    private boolean suits(Shader shader, Loop loop, If branch, int firstSide) {
        if (exits) {
            // A loop that already ends in an exit would go round and round.
            Block end = loop.body().last();
            boolean endsInExit = end.first() == null && end.prev() instanceof If last && isExit(last);
            return isExit(branch) && branch.side(firstSide).isEmpty() && !endsInExit;
        }
        return isFirstTripFlag(shader, loop, branch.condition());
    }

    private static boolean isFirstTripFlag(Shader shader, Loop loop, Instr condition) {
        Instr first = Rotation.constantOn(shader, loop, 0, condition);
        Instr later = first == null ? null : Rotation.constantOn(shader, loop, 1, condition);
        return later != null && later != first;
    }

    /** A front end may have flattened the test of the flag. An empty {@code if} after the select marks what to rotate. */
    private static boolean splitAfterFlaggedSelect(Shader shader, Loop loop) {
        if (loop.continueConstruct() != null || !loop.body().fallsThrough()) {
            return false;
        }
        Instr instr = loop.header().firstAfterPhis();
        for (int seen = 0; instr != null && instr.op().isAlu() && seen < MAX_BEFORE_SELECT; seen++) {
            if (instr.op() == Op.SELECT && isFirstTripFlag(shader, loop, instr.arg(0))) {
                new Builder(shader)
                        .from(instr.origin())
                        .at(loop.header(), instr.next())
                        .addIf(instr.arg(0), If.Hint.NONE);
                return true;
            }
            instr = instr.next();
        }
        return false;
    }

    private static boolean isExit(If branch) {
        return branch.thenRegion().last().jump() != null
                || branch.elseRegion().last().jump() != null;
    }

    private static boolean hasBreak(Loop loop, Region region) {
        for (int edge = 0; edge < loop.breaks().jumpCount(); edge++) {
            if (region.encloses(loop.breaks().jump(edge).region())) {
                return true;
            }
        }
        return false;
    }

    /** Each loop comes after those in it. */
    static List<Loop> innermostFirst(Shader shader) {
        List<Loop> loops = new ArrayList<>();
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            if (block.prev() instanceof Loop loop) {
                loops.add(loop);
            }
        }
        return loops;
    }
}
