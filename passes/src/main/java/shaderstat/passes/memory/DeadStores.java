package shaderstat.passes.memory;

import java.util.ArrayList;
import java.util.List;
import shaderstat.ir.Block;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Space;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;

/** Removes a store to memory that a later one in its block overwrites before anything can see it. */
public final class DeadStores implements Pass {
    /** How many stores are watched at a time. Arbitrary: it keeps the walk linear, and covers a few matrices. */
    private static final int WINDOW = 64;

    @Override
    public String name() {
        return "dead-stores";
    }

    @Override
    public String summary() {
        return "Removes stores that are overwritten before anything can read them.";
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        List<Instr> unread = new ArrayList<>();
        boolean changed = false;
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            unread.clear();
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                if (!instr.isPure()) {
                    changed |= visit(instr, unread);
                }
            }
        }
        return changed;
    }

    private static boolean visit(Instr instr, List<Instr> unread) {
        Op op = instr.op();
        if ((op != Op.LOAD && op != Op.STORE) || instr.has(Instr.VOLATILE)) {
            if (op != Op.LOAD_VAR && op != Op.STORE_VAR) {
                unread.clear();
            }
            return false;
        }
        boolean changed = false;
        for (int i = unread.size() - 1; i >= 0; i--) {
            Instr earlier = unread.get(i);
            if (op == Op.LOAD && Aliasing.mayOverlap(earlier, instr)) {
                unread.remove(i);
            } else if (op == Op.STORE && covers(instr, earlier)) {
                unread.remove(i).remove();
                changed = true;
            }
        }
        if (op == Op.STORE && unread.size() < WINDOW && instr.resource().space() != Space.OUTPUT) {
            unread.add(instr);
        }
        return changed;
    }

    private static boolean covers(Instr later, Instr earlier) {
        return Aliasing.distance(earlier, later) == 0 && Aliasing.length(later) >= Aliasing.length(earlier);
    }
}
