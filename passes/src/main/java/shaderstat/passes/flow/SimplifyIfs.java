package shaderstat.passes.flow;

import shaderstat.ir.Block;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Label;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.edit.ControlFlow;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;

/** Brings {@code if}s into the plain forms that loop analysis and select formation look for. */
public final class SimplifyIfs implements Pass {
    /** The phis of joined {@code if}s pile up until dead code is removed, so a longer row takes several rounds. */
    private static final int MAX_JOINS_ACROSS_PHIS = 128;

    @Override
    public String name() {
        return "simplify-ifs";
    }

    @Override
    public String summary() {
        return "Drops negated conditions, moves code out from beside a jump, and joins ifs that test the same thing.";
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        Region body = shader.body();
        boolean changed = false;
        for (Block block = body.first(); block != null; block = body.successor(block)) {
            if (block.next() instanceof If branch) {
                changed |= dropNegation(branch);
                for (int joins = 0; mayGoOn(branch, joins) && joinWithNext(branch); joins++) {
                    changed = true;
                }
                changed |= moveOutBesideJump(shader, branch);
            }
        }
        return changed;
    }

    private static boolean mayGoOn(If branch, int joins) {
        return joins < MAX_JOINS_ACROSS_PHIS || !branch.after().hasPhis();
    }

    private static boolean dropNegation(If branch) {
        if (branch.condition().op() != Op.INOT) {
            return false;
        }
        branch.setCondition(branch.condition().arg(0));
        branch.swapSides();
        return true;
    }

    /** Where one side jumps, the other may as well follow the {@code if}, and its values then need no phis. */
    private static boolean moveOutBesideJump(Shader shader, If branch) {
        boolean thenGoesOn = branch.thenRegion().fallsThrough();
        int edge = thenGoesOn ? 0 : 1;
        Region side = branch.side(edge);
        if (side.isEmpty() || thenGoesOn == branch.elseRegion().fallsThrough()) {
            return false;
        }
        Block after = branch.after();
        ControlFlow.resolvePhis(after, edge);
        ControlFlow.splice(shader, after, after.first(), side);
        return true;
    }

    private static boolean joinWithNext(If first) {
        Block between = first.after();
        if (between.firstAfterPhis() != null
                || !(between.next() instanceof If second)
                || second.condition() != first.condition()) {
            return false;
        }
        if (!first.thenRegion().fallsThrough() || !first.elseRegion().fallsThrough()) {
            return false;
        }
        if (between.hasPhis() && (jumpsOut(second.thenRegion()) || jumpsOut(second.elseRegion()))) {
            return false;
        }
        for (int side = 0; side < 2; side++) {
            if (between.hasPhis()) {
                bypassPhis(between, second, side);
            }
            second.side(side).moveTail(second.side(side).first(), first.side(side));
        }
        // The second's phis now follow the first, whose sides end where the second's did.
        first.region().replace(second, new Region());
        return true;
    }

    private static boolean jumpsOut(Region side) {
        Loop around = side.loop();
        for (Block block = side.first(); around != null && block != null; block = side.successor(block)) {
            Label target = block.jump();
            if (target != null && target.loop() == around) {
                return true;
            }
        }
        return false;
    }

    /** Makes one side of an {@code if} read what the same side of the one before gives to the phis between them. */
    private static void bypassPhis(Block between, If second, int edge) {
        Region side = second.side(edge);
        for (Block block = side.first(); block != null; block = side.successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                for (int i = 0; i < instr.argCount(); i++) {
                    instr.setArg(i, bypass(instr.arg(i), between, edge));
                }
            }
            if (block.next() instanceof If inner) {
                inner.setCondition(bypass(inner.condition(), between, edge));
            }
        }
        for (Instr phi = second.after().first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            phi.setArg(edge, bypass(phi.arg(edge), between, edge));
        }
    }

    private static Instr bypass(Instr value, Block between, int edge) {
        return value.isPlaced() && value.block() == between ? value.arg(edge) : value;
    }
}
