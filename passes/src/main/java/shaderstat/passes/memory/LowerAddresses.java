package shaderstat.passes.memory;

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
    /** How deep in an index constants are looked for. Enough for one written out over three dimensions. */
    private static final int DEPTH = 5;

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

    /** The constants of {@code a[(y + 1) * 16 + x + 1]} come out of the product, where offset folding can reach them. */
    private static Instr scale(Builder builder, Instr index, long stride) {
        long constant = constantPart(index, DEPTH);
        Instr rest = constant == 0 ? index : variablePart(builder, index, DEPTH);
        Instr product = stride == 1 ? rest : builder.alu(Op.IMUL, rest, builder.int32(stride));
        return constant == 0 ? product : builder.alu(Op.IADD, product, builder.int32(constant * stride));
    }

    /** Sums and constant multiples wrap alike, so the two parts always add up to the value. */
    private static long constantPart(Instr value, int depth) {
        if (value.isConstant()) {
            return value.imm();
        }
        if (depth > 0 && value.op() == Op.IADD) {
            return constantPart(value.arg(0), depth - 1) + constantPart(value.arg(1), depth - 1);
        }
        if (depth > 0 && isMultiple(value)) {
            return value.op()
                    .evaluate(
                            32,
                            32,
                            constantPart(value.arg(0), depth - 1),
                            value.arg(1).imm(),
                            0);
        }
        return 0;
    }

    private static Instr variablePart(Builder builder, Instr value, int depth) {
        if (value.isConstant()) {
            return builder.int32(0);
        }
        if (constantPart(value, depth) == 0) {
            return value;
        }
        Instr first = variablePart(builder, value.arg(0), depth - 1);
        Instr second = isMultiple(value) ? value.arg(1) : variablePart(builder, value.arg(1), depth - 1);
        return value.op() == Op.IADD && second.isConstant(0) ? first : builder.alu(value.op(), first, second);
    }

    private static boolean isMultiple(Instr value) {
        return (value.op() == Op.IMUL || value.op() == Op.ISHL) && value.arg(1).isConstant();
    }
}
