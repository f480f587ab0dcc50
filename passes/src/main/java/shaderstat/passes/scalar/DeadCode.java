package shaderstat.passes.scalar;

import java.util.Arrays;
import shaderstat.ir.Block;
import shaderstat.ir.Construct;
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

/**
 * Removes all that no effect depends on. Nothing is live until shown to be: an instruction keeps its operands and the
 * constructs around it, an {@code if} its condition, and a loop its jumps. So dead cycles and dead loops go too.
 */
public final class DeadCode implements Pass {
    @Override
    public String name() {
        return "dead-code";
    }

    @Override
    public String summary() {
        return "Removes the instructions, ifs and loops that no effect depends on.";
    }

    @Override
    public boolean mayGainFrom(Pass other) {
        return other != this;
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        return remove(shader);
    }

    /** Returns whether there was any. */
    public static boolean remove(Shader shader) {
        Liveness liveness = new Liveness(shader);
        liveness.mark(shader.body());
        boolean changed = sweep(shader.body(), liveness.live);
        if (changed) {
            shader.renumber();
        }
        return changed;
    }

    private static boolean sweep(Region body, int live) {
        boolean changed = false;
        for (Block block = body.first(); block != null; block = body.successor(block)) {
            changed |= sweep(block, live);
            for (Construct dead = block.nextConstruct();
                    dead != null && dead.mark() != live;
                    dead = block.nextConstruct()) {
                sweep(dead.after(), live);
                ControlFlow.delete(dead);
                changed = true;
            }
        }
        return changed;
    }

    private static boolean sweep(Block block, int live) {
        boolean changed = false;
        for (Instr instr = block.first(); instr != null; instr = instr.next()) {
            if (instr.mark() != live) {
                instr.remove();
                changed = true;
            }
        }
        return changed;
    }

    private static final class Liveness {
        final int live;
        private Instr[] pending = new Instr[64];
        private int pendingCount;

        Liveness(Shader shader) {
            live = shader.newMark();
        }

        void mark(Region body) {
            for (Block block = body.first(); block != null; block = body.successor(block)) {
                for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                    if (instr.op().hasEffect()) {
                        keep(instr);
                    } else if (instr.has(Instr.VOLATILE) && block.region().loop() != null) {
                        // The loop may be waiting for another invocation.
                        keep(block.region());
                    }
                }
                // Removing a loop that never ends would let control go on.
                if (block.next() instanceof Loop loop && !loop.fallsThrough()) {
                    keep(loop);
                }
            }
            while (pendingCount > 0) {
                follow(pending[--pendingCount]);
            }
        }

        private void follow(Instr instr) {
            for (int i = 0; i < instr.argCount(); i++) {
                keep(instr.arg(i));
            }
            Block block = instr.block();
            Construct chooser = instr.op() == Op.PHI ? block.prevConstruct() : null;
            if (chooser != null) {
                keep(chooser);
            }
            keep(block.region());
        }

        private void keep(Instr instr) {
            if (instr.mark() != live && instr.isPlaced()) {
                instr.setMark(live);
                if (pendingCount == pending.length) {
                    pending = Arrays.copyOf(pending, pendingCount * 2);
                }
                pending[pendingCount++] = instr;
            }
        }

        private void keep(Region region) {
            Construct parent = region.parent();
            if (parent != null && parent.mark() != live) {
                keep(parent);
            }
        }

        private void keep(Construct construct) {
            if (construct.mark() == live) {
                return;
            }
            construct.setMark(live);
            if (construct instanceof If branch) {
                keep(branch.condition());
            } else {
                keepJumps(((Loop) construct).breaks());
                keepJumps(((Loop) construct).continues());
            }
            keep(construct.region());
        }

        private void keepJumps(Label label) {
            for (int edge = 0; edge < label.jumpCount(); edge++) {
                keep(label.jump(edge).region());
            }
        }
    }
}
