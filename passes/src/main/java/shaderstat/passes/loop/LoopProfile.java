package shaderstat.passes.loop;

import shaderstat.ir.Block;
import shaderstat.ir.CostClass;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.Space;
import shaderstat.passes.gpu.Lowering;

/** What one walk over every block of a loop finds, once its induction variables are known. */
public final class LoopProfile {
    private final InstrCost cost;

    /** The mark of the values that are constants in each unrolled copy. */
    private final int constant;

    private int instrs;
    private int ifs;
    private boolean everyIfFolds = true;
    private boolean hasSlowLoad;

    public LoopProfile(Shader shader, LoopAnalysis analysis, Lowering lowering) {
        cost = new InstrCost(shader, lowering);
        constant = shader.newMark();
        for (InductionVariable variable : analysis.variables()) {
            if (variable.isConstant()) {
                variable.phi().setMark(constant);
            }
        }
        visit(analysis.loop().body());
        Region construct = analysis.loop().continueConstruct();
        if (construct != null) {
            visit(construct);
        }
    }

    private void visit(Region region) {
        for (Block block = region.first(); block != null; block = region.successor(block)) {
            instrs++;
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                instrs++;
                cost.add(instr, folds(instr));
                hasSlowLoad = hasSlowLoad || isSlowLoad(instr);
            }
            cost.endBlock(block);
            if (block.next() instanceof If branch) {
                ifs++;
                everyIfFolds &= isConstant(branch.condition());
            }
        }
    }

    private boolean folds(Instr instr) {
        if (!instr.op().isAlu()) {
            return false;
        }
        for (int i = 0; i < instr.argCount(); i++) {
            if (!isConstant(instr.arg(i))) {
                return instr.op() == Op.SELECT && i > 0;
            }
        }
        instr.setMark(constant);
        return true;
    }

    private boolean isConstant(Instr value) {
        Instr source = InductionVariable.source(value);
        return source.isConstant() || source.mark() == constant;
    }

    private static boolean isSlowLoad(Instr instr) {
        if (instr.op() == Op.LOAD) {
            Space space = instr.resource().space();
            return space == Space.GLOBAL
                    || ((space == Space.UNIFORM || space == Space.BUFFER)
                            && !instr.arg(1).isConstant());
        }
        return instr.op().costClass() == CostClass.TEXTURE && instr.isPure();
    }

    /** The {@code instr_cost} with nothing free, as it is known before the loop has been analysed. */
    public long earlyCost() {
        return cost.full();
    }

    /** The {@code instr_cost} of what is left of one trip after unrolling. */
    public long delayedCost() {
        return cost.discounted();
    }

    public boolean hasSoftFp64() {
        return cost.hasSoftFp64();
    }

    /** The instructions and blocks that one copy of the body adds to the IR. */
    public int instrs() {
        return instrs;
    }

    /** At any depth, exits included. */
    public int ifs() {
        return ifs;
    }

    public boolean everyIfFolds() {
        return everyIfFolds;
    }

    /** Whether it has a texture access or an indirect load, whose latency the unrolled copies can overlap. */
    public boolean hasSlowLoad() {
        return hasSlowLoad;
    }
}
