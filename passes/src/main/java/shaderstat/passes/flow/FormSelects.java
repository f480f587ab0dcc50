package shaderstat.passes.flow;

import java.util.List;
import java.util.Objects;
import shaderstat.ir.Block;
import shaderstat.ir.Builder;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.Space;
import shaderstat.ir.edit.ControlFlow;
import shaderstat.passes.Option;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;

/** Runs both sides of a small {@code if} and picks the results with selects, which is cheaper than a branch. */
public final class FormSelects implements Pass {
    private static final Option.Limit LIMIT = new Option.Limit(
            "form-selects.limit",
            8,
            0,
            1 << 20,
            "The most ALU instructions in both sides of an if that becomes selects; a fused product and sum are one.");

    private static final int REFUSED = -1;

    @Override
    public String name() {
        return "form-selects";
    }

    @Override
    public String summary() {
        return "Turns small ifs into selects or conditional discards, and nested tests into one.";
    }

    @Override
    public List<Option> options() {
        return List.of(LIMIT);
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        return visit(shader, shader.body(), context);
    }

    /** Inner {@code if}s go first, since flattening one can leave its parent's side a single block. */
    private static boolean visit(Shader shader, Region region, PassContext context) {
        boolean changed = false;
        Block block = region.first();
        for (Construct construct = block.nextConstruct(); construct != null; construct = block.nextConstruct()) {
            if (construct instanceof If branch) {
                changed |= visit(shader, branch.thenRegion(), context);
                changed |= visit(shader, branch.elseRegion(), context);
                if (isWorthFlattening(branch, context)) {
                    flatten(shader, branch);
                    changed = true;
                    continue;
                }
                if (canJoinWithInner(branch, context)) {
                    joinWithInner(shader, branch);
                    changed = true;
                }
            } else if (construct instanceof Loop loop) {
                changed |= visit(shader, loop.body(), context);
                changed |= loop.latch() != loop.body() && visit(shader, loop.latch(), context);
            }
            block = construct.after();
        }
        return changed;
    }

    private static boolean isWorthFlattening(If branch, PassContext context) {
        boolean asked = branch.hint() == If.Hint.FLATTEN;
        int thenCost = cost(branch.thenRegion(), asked);
        int elseCost = thenCost == REFUSED ? REFUSED : cost(branch.elseRegion(), asked);
        if (elseCost == REFUSED) {
            return false;
        }
        int cost = thenCost + elseCost;
        return cost == 0 || asked || (branch.hint() != If.Hint.DONT_FLATTEN && context.atLeast(LIMIT, cost));
    }

    /** Whether it is {@code if (a) { cheap; if (b) { ... } }}, and skipping either gives the same values. */
    private static boolean canJoinWithInner(If outer, PassContext context) {
        Region side = outer.thenRegion();
        if (!(side.first().next() instanceof If inner)
                || inner.after() != side.last()
                || side.last().firstAfterPhis() != null
                || side.last().jump() != null
                || !outer.elseRegion().isEmpty()
                || !inner.elseRegion().isEmpty()
                || outer.hint() == If.Hint.DONT_FLATTEN) {
            return false;
        }
        for (Instr phi = outer.after().first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            Instr given = phi.arg(0);
            if (!given.isPlaced() || given.block() != inner.after() || given.arg(1) != phi.arg(1)) {
                return false;
            }
        }
        int cost = cost(side.first(), false);
        return cost != REFUSED && context.atLeast(LIMIT, cost);
    }

    private static void joinWithInner(Shader shader, If outer) {
        If inner = (If) Objects.requireNonNull(outer.thenRegion().first().next());
        Builder builder = new Builder(shader).from(outer.origin()).atEnd(outer.before());
        hoist(builder, outer, 0);
        outer.setCondition(builder.alu(Op.IAND, outer.condition(), inner.condition()));
        ControlFlow.keepSide(shader, inner, 0);
    }

    private static int cost(Region side, boolean asked) {
        return side.isSingleBlock() && side.first().jump() == null ? cost(side.first(), asked) : REFUSED;
    }

    private static int cost(Block block, boolean asked) {
        int cost = 0;
        for (Instr instr = block.first(); instr != null; instr = instr.next()) {
            if (instr.op().isAlu()) {
                cost += isModifier(instr.op()) || fuses(instr) ? 0 : 1;
            } else if (!isDiscard(instr) && !canSpeculate(instr, asked)) {
                return REFUSED;
            }
        }
        return cost;
    }

    /** Whether it is a sum that becomes one instruction with a product beside it. */
    private static boolean fuses(Instr sum) {
        for (int i = 0; sum.op() == Op.FADD && !sum.has(Instr.EXACT) && i < sum.argCount(); i++) {
            Instr term = sum.arg(i).op() == Op.FNEG ? sum.arg(i).arg(0) : sum.arg(i);
            if (term.op() == Op.FMUL && term.block() == sum.block()) {
                return true;
            }
        }
        return false;
    }

    /** Hardware applies these for free to another instruction's operand or result. */
    private static boolean isModifier(Op op) {
        return op == Op.FNEG || op == Op.FABS || op == Op.FSAT || op == Op.INEG || op == Op.IABS;
    }

    private static boolean isDiscard(Instr instr) {
        return instr.op() == Op.TERMINATE || instr.op() == Op.DEMOTE;
    }

    /**
     * A load costs too much to run for nothing unless the source asks, and a pointer may then be null. Inputs, push
     * constants and uniforms at a fixed place are cheap, and always there.
     */
    private static boolean canSpeculate(Instr instr, boolean asked) {
        if (!instr.isPure() || instr.op().isConvergent()) {
            return false;
        }
        return switch (instr.op()) {
            case ELEMENT, EXTRACT -> true;
            case DESCRIPTOR -> asked || instr.arg(0).isConstant();
            case LOAD ->
                switch (instr.resource().space()) {
                    case INPUT, PUSH_CONSTANT -> true;
                    case UNIFORM -> asked || instr.arg(1).isConstant();
                    default -> asked && instr.resource().space() != Space.GLOBAL;
                };
            default -> asked;
        };
    }

    private static void flatten(Shader shader, If branch) {
        Builder builder = new Builder(shader).from(branch.origin()).atEnd(branch.before());
        hoist(builder, branch, 0);
        hoist(builder, branch, 1);
        for (Instr phi = branch.after().first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            phi.replaceWith(builder.alu(Op.SELECT, branch.condition(), phi.arg(0), phi.arg(1)));
        }
        branch.region().replace(branch, new Region());
    }

    /** Moves the first block of a side to the builder's place before the {@code if}. */
    private static void hoist(Builder builder, If branch, int side) {
        Block block = branch.side(side).first();
        for (Instr instr = block.first(); instr != null; instr = block.first()) {
            instr.remove();
            if (isDiscard(instr)) {
                Instr taken = side == 0 ? branch.condition() : builder.alu(Op.INOT, branch.condition());
                instr.setArg(0, builder.alu(Op.IAND, taken, instr.arg(0)));
            }
            // That an addition does not wrap may have followed from the condition.
            branch.before().append(instr.setFlags(instr.flags() & ~Instr.NO_UNSIGNED_WRAP));
        }
    }
}
