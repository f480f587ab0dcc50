package shaderstat.passes.algebra;

import java.util.Arrays;
import shaderstat.ir.Block;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Shader;

/**
 * How many operands each value is, kept up while rules rewrite the shader. It decides only whether a rule pays, so it
 * may still count a user that has just become dead.
 */
public final class UseCounts {
    private int[] counts;

    UseCounts(int size) {
        counts = new int[size];
    }

    public static UseCounts of(Shader shader) {
        UseCounts uses = new UseCounts(shader.idBound());
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                uses.addToOperands(instr, 1);
            }
            if (block.next() instanceof If branch) {
                uses.add(branch.condition(), 1);
            }
        }
        return uses;
    }

    public int of(Instr value) {
        return value.id() < counts.length ? counts[value.id()] : 0;
    }

    /** Returns the new count. */
    public int add(Instr value, int change) {
        if (value.id() >= counts.length) {
            counts = Arrays.copyOf(counts, 2 * value.id() + 1);
        }
        counts[value.id()] += change;
        return counts[value.id()];
    }

    public void addToOperands(Instr user, int change) {
        for (int i = 0; i < user.argCount(); i++) {
            add(user.arg(i), change);
        }
    }
}
