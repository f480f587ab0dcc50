package shaderstat.passes.loop;

import shaderstat.ir.Block;
import shaderstat.ir.Construct;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;

/**
 * Moves what is the same on every trip to before its loop. It takes only what the first trip is sure to do, which is the
 * top level of the body up to the first jump: anything else might be a load that must not be made, or wasted work.
 */
public final class HoistInvariants implements Pass {
    @Override
    public String name() {
        return "hoist-invariants";
    }

    @Override
    public String summary() {
        return "Moves out of a loop what is the same on every trip, and comes before its first exit.";
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        boolean changed = false;
        for (Loop loop : RotateLoops.innermostFirst(shader)) {
            int jumps = markJumps(shader, loop);
            for (Block block = loop.header(); ; ) {
                changed |= hoist(loop, block);
                Construct next = block.nextConstruct();
                if (next == null || next.mark() == jumps) {
                    break;
                }
                block = next.after();
            }
        }
        return changed;
    }

    /** Marks the constructs at the top level of the body that hold a jump out of it. */
    private static int markJumps(Shader shader, Loop loop) {
        int mark = shader.newMark();
        int breaks = loop.breaks().jumpCount();
        for (int i = 0; i < breaks + loop.continues().jumpCount(); i++) {
            Block jump = i < breaks ? loop.breaks().jump(i) : loop.continues().jump(i - breaks);
            for (Region region = jump.region();
                    region.parent() != loop;
                    region = region.owner().region()) {
                region.owner().setMark(mark);
            }
        }
        return mark;
    }

    private static boolean hoist(Loop loop, Block block) {
        boolean changed = false;
        for (Instr instr = block.firstAfterPhis(), next; instr != null; instr = next) {
            next = instr.next();
            if (isInvariant(loop, instr)) {
                instr.remove();
                // A discard earlier in the body may have been what kept an addition from wrapping.
                loop.before().append(instr.setFlags(instr.flags() & ~Instr.NO_UNSIGNED_WRAP));
                changed = true;
            }
        }
        return changed;
    }

    private static boolean isInvariant(Loop loop, Instr instr) {
        for (int i = 0; i < instr.argCount(); i++) {
            if (instr.arg(i).isPlaced() && instr.arg(i).block().region() == loop.body()) {
                return false;
            }
        }
        return instr.isPure() && !instr.op().isConvergent();
    }
}
