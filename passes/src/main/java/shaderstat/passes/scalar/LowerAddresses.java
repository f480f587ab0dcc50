package shaderstat.passes.scalar;

import shaderstat.ir.Block;
import shaderstat.ir.Builder;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;

/** Turns array indices into explicit offsets, once loop analysis no longer needs to see the arrays. */
public final class LowerAddresses implements Pass {
    @Override
    public String name() {
        return "lower-addresses";
    }

    @Override
    public String summary() {
        return "Turns array indices into explicit offsets.";
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        Builder builder = new Builder(shader);
        Region body = shader.body();
        boolean changed = false;
        for (Block block = body.first(); block != null; block = body.successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                if (instr.op() == Op.ELEMENT) {
                    instr.replaceWith(scale(builder.before(instr), instr.arg(0), instr.imm()));
                    changed = true;
                }
            }
        }
        return changed;
    }

    /** The constant of {@code a[i + 1]} comes out of the product, where offset folding can reach it. */
    private static Instr scale(Builder builder, Instr index, long stride) {
        if (stride == 1) {
            return index;
        }
        if (index.op() == Op.IADD && index.arg(1).isConstant()) {
            Instr product = builder.alu(Op.IMUL, index.arg(0), builder.int32(stride));
            return builder.alu(Op.IADD, product, builder.int32(index.arg(1).imm() * stride));
        }
        return builder.alu(Op.IMUL, index, builder.int32(stride));
    }
}
