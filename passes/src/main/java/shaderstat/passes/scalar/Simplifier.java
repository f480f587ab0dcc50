package shaderstat.passes.scalar;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Builder;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.edit.ControlFlow;
import shaderstat.passes.PassContext;
import shaderstat.passes.algebra.BitReversal;
import shaderstat.passes.algebra.RewriteRule;
import shaderstat.passes.algebra.Rewriter;
import shaderstat.passes.algebra.UseCounts;
import shaderstat.passes.scalar.Simplify.Part;

/**
 * One walk in program order that applies the chosen {@link Part}s to each instruction. Operands are final by the time
 * their user is reached, so a chain of any length collapses in a single walk; only a loop's back edge needs another.
 */
final class Simplifier implements Rewriter.Client {
    private final Shader shader;
    private final PassContext context;
    private final @Nullable UseCounts uses;
    private final boolean constants;
    private final boolean phis;
    private final boolean branches;
    private final @Nullable Rewriter rewriter;
    private final @Nullable ValueTable values;
    private final @Nullable KnownMemory memory;

    /** The mark of the regions that the walk is in. */
    private final int open;

    private final KnownConditions conditions;

    private boolean changed;
    private boolean unfinished;

    /** With use counts it applies the late rules too. */
    Simplifier(Shader shader, PassContext context, Set<Part> parts, @Nullable UseCounts uses) {
        this.shader = shader;
        this.context = context;
        this.uses = uses;
        open = shader.newMark();
        conditions = new KnownConditions(shader);
        constants = parts.contains(Part.FOLD_CONSTANTS);
        phis = parts.contains(Part.REMOVE_PHIS);
        branches = parts.contains(Part.DEAD_CONTROL_FLOW);
        values = parts.contains(Part.CSE) ? new ValueTable(shader.idBound(), open) : null;
        memory = parts.contains(Part.PROPAGATE_COPIES) ? new KnownMemory(open) : null;
        rewriter = parts.contains(Part.ALGEBRAIC) ? new Rewriter(shader, context.rules(), uses, this) : null;
    }

    /** Returns whether it changed anything. */
    boolean run() {
        visit(shader.body());
        return changed;
    }

    /** Whether a loop's phi went only after its users had been visited, so that another walk may find more. */
    boolean isUnfinished() {
        return unfinished;
    }

    private void visit(Region region) {
        Block block = region.first();
        // A phi's operands from within its own region are not yet in scope at the top.
        Instr next = visitPhis(block);
        region.setMark(open);
        while (true) {
            for (Instr instr = next; instr != null; instr = instr.next()) {
                simplify(instr);
            }
            Construct construct = block.nextConstruct();
            if (construct == null) {
                break;
            }
            if (construct instanceof If branch && takenSide(branch) >= 0) {
                Instr done = block.last();
                ControlFlow.keepSide(shader, branch, takenSide(branch));
                changed = true;
                next = done == null ? block.first() : done.next();
            } else {
                visit(construct);
                block = construct.after();
                next = visitPhis(block);
            }
        }
        region.setMark(0);
    }

    /** The only side that can run, or -1. */
    private int takenSide(If branch) {
        Instr condition = conditions.valueOf(branch.condition());
        return branches && condition.isFloating() ? (condition.isConstant(1) ? 0 : 1) : -1;
    }

    private void visit(Construct construct) {
        if (construct instanceof If branch) {
            Instr condition = branch.condition();
            boolean learn = memory != null && conditions.isOpen(condition);
            for (int side = 0; side < 2; side++) {
                if (learn) {
                    conditions.enter(condition, side == 0);
                }
                visit(branch.side(side));
                if (learn) {
                    conditions.leave();
                }
            }
        } else {
            Loop loop = (Loop) construct;
            if (memory != null) {
                memory.forget();
            }
            visit(loop.body());
            if (loop.latch() != loop.body()) {
                visit(loop.latch());
            }
            boolean changedBefore = changed;
            changed = false;
            visitPhis(loop.header());
            unfinished |= changed;
            changed |= changedBefore;
        }
        if (branches && !construct.fallsThrough()) {
            changed |= ControlFlow.deleteTail(shader, construct.after());
        }
    }

    /** Returns the first instruction after the phis. */
    private @Nullable Instr visitPhis(Block block) {
        Instr phi = block.first();
        if (!phis || !block.hasPhis()) {
            return block.firstAfterPhis();
        }
        boolean[] live = new boolean[block.edgeCount()];
        for (int edge = 0; edge < live.length; edge++) {
            live[edge] = block.isEdgeLive(edge);
        }
        for (; phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            Instr same = onlyValue(phi, live);
            if (same == null && block.prev() instanceof If branch && phi.arg(0).isConstant(1) && phi.bits() == 1) {
                same = phi.arg(1).isConstant(0) && live[0] && live[1] ? branch.condition() : null;
            }
            if (same == null && values != null) {
                same = values.intern(phi);
            }
            replace(phi, same);
        }
        return phi;
    }

    /** The one value that a phi can have, if there is just one and it is in scope. */
    private @Nullable Instr onlyValue(Instr phi, boolean[] live) {
        Instr only = null;
        for (int edge = 0; edge < live.length; edge++) {
            Instr arg = phi.arg(edge);
            if (live[edge] && arg != phi && arg != only && arg.op() != Op.UNDEF) {
                if (only != null) {
                    return null;
                }
                only = arg;
            }
        }
        if (only == null) {
            return shader.undef(phi.bits());
        }
        return only.isConstant() || only.block().region().mark() == open ? only : null;
    }

    /** Simplifies an instruction that is no phi, and returns the value that now stands for it. */
    @Override
    public Instr simplify(Instr instr) {
        Op op = instr.op();
        if (!conditions.isEmpty()) {
            takeKnownOperands(instr);
        }
        Instr simpler = op.isAlu() ? arithmetic(instr) : other(instr);
        if (simpler == null && values != null && instr.isPure()) {
            simpler = values.intern(instr);
            if (uses != null && simpler != instr) {
                uses.addToOperands(instr, -1);
            }
        }
        return replace(instr, simpler);
    }

    private void takeKnownOperands(Instr instr) {
        for (int i = 0; i < instr.argCount(); i++) {
            Instr arg = instr.arg(i);
            Instr known = conditions.valueOf(arg);
            if (known != arg) {
                instr.setArg(i, known);
                changed = true;
            }
        }
    }

    @Override
    public boolean approves(RewriteRule rule) {
        if (rule.isInexact() && !context.isOn(Simplify.INEXACT)) {
            return false;
        }
        context.countFiring(rule);
        return true;
    }

    private Instr replace(Instr instr, @Nullable Instr simpler) {
        if (simpler == null || simpler == instr) {
            return instr;
        }
        if (uses != null) {
            uses.add(simpler, uses.of(instr));
        }
        instr.replaceWith(simpler);
        changed = true;
        return simpler;
    }

    private @Nullable Instr arithmetic(Instr instr) {
        int count = instr.argCount();
        int floating = 0;
        for (int i = 0; i < count; i++) {
            floating += instr.arg(i).isFloating() ? 1 : 0;
        }
        Instr folded = constants && floating > 0 ? fold(instr) : null;
        folded = folded == null && instr.bits() == 1 ? conditions.fromOpposite(instr) : folded;
        if (folded != null || rewriter == null) {
            return folded;
        }
        changed |= floating > 0 && Rewriter.putConstantLast(instr);
        Instr reversed = instr.op() == Op.IOR ? BitReversal.source(instr) : null;
        return reversed == null
                ? rewriter.rewrite(instr)
                : new Builder(shader).before(instr).alu(Op.BIT_REVERSE, reversed);
    }

    private @Nullable Instr fold(Instr instr) {
        if (instr.op() == Op.SELECT
                && (instr.arg(1).op() == Op.UNDEF || instr.arg(2).op() == Op.UNDEF)) {
            return instr.arg(instr.arg(1).op() == Op.UNDEF ? 2 : 1);
        }
        return shader.fold(instr);
    }

    private @Nullable Instr other(Instr instr) {
        Op op = instr.op();
        if (constants && op == Op.ELEMENT) {
            return shader.fold(instr);
        }
        if (constants && doesNothing(instr)) {
            instr.remove();
            changed = true;
            return null;
        }
        return memory == null || instr.isPure() ? null : memory.visit(instr);
    }

    private static boolean doesNothing(Instr instr) {
        return switch (instr.op()) {
            case STORE -> instr.arg(2).op() == Op.UNDEF;
            case TERMINATE, DEMOTE -> instr.arg(0).isConstant(0);
            default -> false;
        };
    }
}
