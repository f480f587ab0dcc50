package shaderstat.passes.loop;

import shaderstat.ir.Block;
import shaderstat.ir.CostClass;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Signature;
import shaderstat.ir.Space;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.Lowering;

/**
 * The {@code instr_cost} table, and its sum over the blocks that it is shown in program order. The figures are NIR's,
 * and rough: they have only to keep an unrolled loop from exploding when 64-bit work is lowered later.
 */
public final class InstrCost {
    private static final int LOWERED_FLRP = 3;
    private static final int LOWERED_FP64 = 20;
    private static final int SOFT_FP64 = 100;
    private static final int LOWERED_INT64 = 5;
    private static final int LOWERED_INT64_DIVISION = 100;

    /** The components that one of NIR's intrinsics handles. */
    private static final int VECTOR = 4;

    private static final int MAX_CHAIN_DEPTH = 4;

    private final Lowering lowering;

    /** The mark of the products that have so far been used by float additions alone. */
    private final int fusible;

    private long full;
    private long saved;
    private int component;
    private boolean softFp64;

    InstrCost(Shader shader, Lowering lowering) {
        this.lowering = lowering;
        this.fusible = shader.newMark();
    }

    /** The cost of a whole shader, with no discount for what unrolling would fold. It changes only marks. */
    public static long of(Shader shader, GpuModel gpu) {
        InstrCost cost = new InstrCost(shader, gpu.lowering());
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                cost.add(instr, false);
            }
            cost.endBlock(block);
        }
        return cost.discounted();
    }

    /** The sum with nothing free. */
    long full() {
        return full;
    }

    /** The sum without what folds, and without products that fuse into additions. */
    long discounted() {
        return full - saved;
    }

    boolean hasSoftFp64() {
        return softFp64;
    }

    void add(Instr instr, boolean folds) {
        Op op = instr.op();
        int cost = op.isAlu() ? aluCost(instr) : otherCost(instr);
        full += cost;
        if (folds) {
            saved += cost;
        } else if (op == Op.FMUL) {
            saved += cost;
            instr.setMark(fusible);
        }
        if (op != Op.FADD && !op.onlyChangesSign()) {
            chargeProducts(instr);
        }
    }

    /** At the end of a loop, its phis use values that had not been seen when they were added. */
    void endBlock(Block block) {
        if (block.next() == null && block.region().parent() instanceof Loop loop) {
            chargeProductsOfPhis(loop.header());
            chargeProductsOfPhis(loop.after());
        }
    }

    private void chargeProductsOfPhis(Block block) {
        for (Instr phi = block.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            chargeProducts(phi);
        }
    }

    private void chargeProducts(Instr user) {
        for (int i = 0; i < user.argCount(); i++) {
            Instr operand = user.arg(i);
            // A fused operation can negate its product, or take its magnitude.
            while (operand.op().onlyChangesSign()) {
                operand = operand.arg(0);
            }
            if (operand.mark() == fusible) {
                operand.setMark(0);
                saved -= aluCost(operand);
            }
        }
    }

    private int otherCost(Instr instr) {
        Op op = instr.op();
        if (op.costClass() == CostClass.FREE) {
            return 0;
        }
        if (op == Op.DESCRIPTOR) {
            return instr.resource().space() == Space.IMAGE ? 0 : 1;
        }
        // Unrolled copies share their origin too, so only neighbours are taken for the components of one vector.
        Instr previous = instr.prev();
        boolean sameVector = previous != null && previous.op() == op && LoopSize.sameSource(previous, instr);
        component = sameVector ? (component + 1) % VECTOR : 0;
        return component == 0 ? 1 : 0;
    }

    private int aluCost(Instr instr) {
        Op op = instr.op();
        if (op == Op.IADD && isAccessChain(instr, MAX_CHAIN_DEPTH)) {
            return 0;
        }
        int cost = op == Op.FLRP && lowering.lowersFlrp(instr.bits()) ? LOWERED_FLRP : 1;
        boolean wideResult = instr.bits() == 64;
        boolean wideSource = instr.arg(0).bits() == 64;
        if (!wideResult && !wideSource) {
            return cost;
        }
        Signature signature = op.signature();
        if ((wideResult && isFloat(signature.result())) || (wideSource && isFloat(signature.operand(0)))) {
            softFp64 |= lowering.hasSoftFp64();
            return cost * (lowering.lowersFp64(op) ? LOWERED_FP64 : 1) * (lowering.hasSoftFp64() ? SOFT_FP64 : 1);
        }
        if (!lowering.lowersInt64(op)) {
            return cost;
        }
        return op.costClass() == CostClass.DIVISION ? LOWERED_INT64_DIVISION : LOWERED_INT64;
    }

    private static boolean isFloat(Signature.Type type) {
        return type.kind() == Signature.Kind.FLOAT;
    }

    /** Whether a sum joins the parts of an address that has not been lowered yet, which NIR keeps in free derefs. */
    private static boolean isAccessChain(Instr sum, int depth) {
        for (int i = 0; i < 2; i++) {
            Instr part = sum.arg(i);
            if (part.op() == Op.ELEMENT
                    || (part.op() == Op.IADD
                            && depth > 0
                            && part.origin() == sum.origin()
                            && isAccessChain(part, depth - 1))) {
                return true;
            }
        }
        return false;
    }
}
