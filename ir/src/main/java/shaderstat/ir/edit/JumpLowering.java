package shaderstat.ir.edit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Builder;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Label;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.Variable;

/**
 * Removes the jumps to the end of a region: returns, breaks out of a switch, and {@code continue}s.
 *
 * <p>A trailing jump is just removed. Where an {@code if} holds such a jump, the code after it is deleted if both sides
 * jump, moves into the other side if one does, and is otherwise guarded by a flag. A jump from inside a loop sets the
 * flag and breaks. Regions are walked backwards, so the code that moves is already nested and each node moves once.
 *
 * <p>Phis in the way become variables, and so does the flag. The caller has demoted the phis that read from the end of
 * the region or from the jumps, since values defined after a jump end up in a nested scope.
 */
public final class JumpLowering {
    private final Shader shader;
    private final Builder builder;
    private final Region scope;
    private final Label label;

    /** The mark of the constructs that hold a jump to the label. */
    private final int holdsJump;

    private @Nullable Variable jumped;

    private JumpLowering(Shader shader, Region scope, Label label) {
        this.shader = shader;
        this.builder = new Builder(shader);
        this.scope = scope;
        this.label = label;
        this.holdsJump = shader.newMark();
    }

    /** Afterwards control that jumped to {@code label} falls off the end of {@code scope}, which holds all such jumps. */
    public static void lower(Shader shader, Region scope, Label label) {
        if (label.jumpCount() > 0) {
            JumpLowering lowering = new JumpLowering(shader, scope, label);
            lowering.leaveLoops();
            lowering.markHolders();
            lowering.lower(scope, scope.last(), false);
            if (lowering.jumped != null) {
                lowering.builder.afterPhis(scope.first()).storeVariable(lowering.jumped, 0, shader.bool(false));
            }
        }
    }

    private void leaveLoops() {
        List<Block> jumps = new ArrayList<>();
        for (int edge = 0; edge < label.jumpCount(); edge++) {
            jumps.add(label.jump(edge));
        }
        int tested = shader.newMark();
        for (int i = 0; i < jumps.size(); i++) {
            Block block = jumps.get(i);
            Loop loop = loopWithinScope(block);
            if (loop == null) {
                continue;
            }
            block.removeJump();
            builder.from(loop.origin()).atEnd(block).storeVariable(flag(), 0, shader.bool(true));
            builder.jump(loop.breaks());
            if (loop.mark() != tested) {
                loop.setMark(tested);
                Block after = loop.after();
                builder.afterPhis(after);
                If test = builder.addIf(builder.loadVariable(flag(), 0), If.Hint.NONE);
                int moved = jumps.indexOf(after);
                if (moved >= 0) {
                    jumps.set(moved, test.after());
                }
                builder.atEnd(test.thenRegion().last()).jump(label);
                jumps.add(test.thenRegion().last());
            }
        }
    }

    private @Nullable Loop loopWithinScope(Block block) {
        for (Region region = block.region();
                region != scope;
                region = region.owner().region()) {
            if (region.owner() instanceof Loop loop) {
                return loop;
            }
        }
        return null;
    }

    private void markHolders() {
        for (int edge = label.jumpCount() - 1; edge >= 0; edge--) {
            Region region = label.jump(edge).region();
            while (region != scope && region.owner().mark() != holdsJump) {
                region.owner().setMark(holdsJump);
                region = region.owner().region();
            }
        }
    }

    /**
     * Lowers the jumps of a region up to the end of {@code end}; what follows that has none left.
     *
     * @param flagged whether a guard further on reads the flag
     */
    private void lower(Region region, Block end, boolean flagged) {
        if (end.jump() == label) {
            end.removeJump();
            if (flagged) {
                builder.atEnd(end).storeVariable(flag(), 0, shader.bool(true));
            }
        }
        for (Construct node = end.prevConstruct();
                node != null;
                node = node.before().prevConstruct()) {
            if (node.mark() == holdsJump) {
                lowerIf(region, (If) node, flagged);
            }
        }
    }

    private void lowerIf(Region region, If branch, boolean flagged) {
        Block after = branch.after();
        Region thenSide = branch.thenRegion();
        Region elseSide = branch.elseRegion();
        Block thenEnd = thenSide.last();
        Block elseEnd = elseSide.last();
        boolean thenGoesOn = thenSide.fallsThrough();
        boolean elseGoesOn = elseSide.fallsThrough();
        boolean guarded = false;
        builder.from(branch.origin());
        Demotion.phis(shader, after);
        if (!thenGoesOn && !elseGoesOn) {
            ControlFlow.deleteTail(shader, after);
        } else if (!thenGoesOn || !elseGoesOn) {
            region.moveTail(after, thenGoesOn ? thenSide : elseSide);
        } else if (after.first() != null || after.next() != null || after.jump() != null) {
            guard(region, after);
            guarded = true;
        }
        lower(thenSide, thenEnd, flagged || guarded);
        lower(elseSide, elseEnd, flagged || guarded);
    }

    private void guard(Region region, Block after) {
        Region rest = new Region();
        region.moveTail(after, rest);
        builder.atEnd(after);
        If guard = builder.addIf(builder.alu(Op.INOT, builder.loadVariable(flag(), 0)), If.Hint.NONE);
        rest.moveTail(rest.first(), guard.thenRegion());
    }

    private Variable flag() {
        if (jumped == null) {
            jumped = shader.newVariable((byte) 1);
        }
        return jumped;
    }
}
