package shaderstat.ir.edit;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;

/** Deletes and inlines parts of the control-flow tree, keeping jumps and phis in step. */
public final class ControlFlow {
    private ControlFlow() {}

    /** Takes the jumps in a region that is about to be dropped off their labels. */
    public static void unlinkJumps(Region region) {
        for (Block block = region.first(); block != null; block = region.successor(block)) {
            block.removeJump();
        }
    }

    /** Replaces each phi of the block with its operand on one edge. */
    public static void resolvePhis(Block block, int edge) {
        for (Instr phi = block.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            phi.replaceWith(phi.arg(edge));
        }
    }

    /**
     * Deletes all that the region has from the start of {@code block} on, which control must never reach. Its values
     * become undefined, as phis on dead edges may still name them. Returns whether there was anything.
     */
    public static boolean deleteTail(Shader shader, Block block) {
        if (block.first() == null && block.next() == null && block.jump() == null) {
            return false;
        }
        Region region = block.region();
        for (Block dead = block; dead != null; dead = region.successor(dead)) {
            dead.removeJump();
            for (Instr instr = dead.first(); instr != null; instr = instr.next()) {
                instr.replaceWith(shader.undef(Math.max(instr.bits(), 1)));
            }
        }
        region.truncate(block);
        return true;
    }

    /** Replaces an {@code if} with one of its sides. Returns the block in which what followed it now starts. */
    public static Block keepSide(Shader shader, If branch, int edge) {
        Region kept = branch.side(edge);
        unlinkJumps(branch.side(1 - edge));
        if (kept.fallsThrough()) {
            resolvePhis(branch.after(), edge);
        } else {
            deleteTail(shader, branch.after());
        }
        return branch.region().replace(branch, kept);
    }

    /** Deletes a construct that has no phis after it. Returns the block that its neighbours have become. */
    public static Block delete(Construct construct) {
        if (construct instanceof If branch) {
            unlinkJumps(branch.thenRegion());
            unlinkJumps(branch.elseRegion());
        } else {
            unlinkJumps(((Loop) construct).body());
        }
        return construct.region().replace(construct, new Region());
    }

    /**
     * Puts the contents of a detached region into a block, before {@code position} or at its end. Returns the block in
     * which what followed now starts.
     */
    public static Block splice(Shader shader, Block block, @Nullable Instr position, Region source) {
        Region region = block.region();
        If placeholder = new If(shader.bool(true), If.Hint.NONE, Origin.UNKNOWN);
        return region.replace(region.insert(block, position, placeholder), source);
    }
}
