package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.IntList;
import shaderstat.ir.Label;
import shaderstat.ir.Op;
import shaderstat.ir.Region;

/**
 * Lowers one switch to a row of {@code if}s, as NIR does, so what a later case reads stays live through the earlier ones.
 * Where a case falls through, the next one's condition includes its own, and a break jumps past both.
 */
final class SwitchReader {
    /** The comparisons of the cases after the default stay live from there on, which would not be linear. */
    private static final int MAX_CASES_AFTER_DEFAULT = 256;

    private static final class Case {
        final int block;
        final List<Instr> literals = new ArrayList<>();

        @Nullable
        Case fallsTo;

        boolean fallenInto;
        boolean tested;

        Case(int block) {
            this.block = block;
        }
    }

    private final FlowReader flow;
    private final ModuleIndex index;
    private final Emitter emitter;
    private final int exit;
    private final Instr selector;
    private final Map<Integer, Case> cases = new LinkedHashMap<>();
    private final Case fallback;
    private Instr matchesTested;

    SwitchReader(Translation reading, ModuleIndex index, Emitter emitter, Instruction in, int exit) {
        this.flow = reading.flow;
        this.index = index;
        this.emitter = emitter;
        this.exit = exit;
        selector = reading.values.scalar(in, 0);
        int words = selector.bits() > 32 ? 2 : 1;
        for (int i = 2; i < in.count(); i += words + 1) {
            caseOf(in.operand(i + words))
                    .literals
                    .add(emitter.shader.constant(selector.bits(), in.literal(i, selector.bits())));
        }
        fallback = caseOf(in.operand(1));
        matchesTested = emitter.shader.bool(false);
    }

    private Case caseOf(int block) {
        Case known = cases.get(block);
        if (known == null) {
            known = new Case(block);
            cases.put(block, known);
        }
        return known;
    }

    /** Returns whether control gets to the merge block. */
    boolean read(int header) {
        // A case that is entered by falling through overwrites what is stored for its phis here.
        for (Case each : cases.values()) {
            flow.edge(header, each.block);
        }
        for (List<Case> run : runs()) {
            noteTested(run);
            Label end = new Label();
            Label outerExit = flow.redirect(exit, end);
            Region outer = emitter.region();
            Region scope = flow.openScope();
            boolean goesOn = readRun(run) || end.jumpCount() > 0;
            flow.closeScope(scope, end, outer);
            flow.redirect(exit, outerExit);
            if (!goesOn) {
                // The selector is a constant, and its case never comes back.
                return false;
            }
        }
        return true;
    }

    /** Returns whether control can get past the last case. */
    private boolean readRun(List<Case> run) {
        Instr entered = emitter.shader.bool(false);
        for (Case current : run) {
            entered = or(entered, current == fallback ? emitter.not(matchesAnother()) : matches(current));
            int stop = current.fallsTo == null ? FlowReader.NOWHERE : current.fallsTo.block;
            if (entered.isConstant(1)) {
                if (!flow.sequence(current.block, stop)) {
                    return false;
                }
            } else if (!entered.isConstant(0)) {
                If test = emitter.builder.addIf(entered, If.Hint.NONE);
                emitter.open(test.thenRegion());
                boolean falls = flow.sequence(current.block, stop);
                emitter.close(test.thenRegion(), test.region());
                entered = falls ? entered : emitter.shader.bool(false);
            }
        }
        return true;
    }

    private Instr matches(Case candidate) {
        Instr any = emitter.shader.bool(false);
        for (Instr literal : candidate.literals) {
            any = or(any, emitter.alu(Op.IEQ, selector, literal));
        }
        return any;
    }

    /**
     * The default's condition grows run by run, so that the comparisons need not all stay live until it. That is done
     * before the run, since a break would skip whatever stands in it.
     */
    private void noteTested(List<Case> run) {
        for (Case each : run) {
            if (each != fallback && fallback.block != exit) {
                each.tested = true;
                matchesTested = or(matchesTested, matches(each));
            }
        }
    }

    private Instr matchesAnother() {
        Instr any = matchesTested;
        for (Case other : cases.values()) {
            any = other == fallback || other.tested ? any : or(any, matches(other));
        }
        return any;
    }

    private Instr or(Instr a, Instr b) {
        return a.isConstant(0) || b.isConstant(1) ? b : a.isConstant(1) ? a : emitter.alu(Op.IOR, a, b);
    }

    /** The cases that have code, in runs of those that fall into each other, in the module's order. */
    private List<List<Case>> runs() {
        for (Case each : cases.values()) {
            Case next = each.block == exit ? null : fallThrough(each);
            if (next != null && !next.fallenInto && !leadsTo(next, each)) {
                each.fallsTo = next;
                next.fallenInto = true;
            }
        }
        List<List<Case>> runs = new ArrayList<>();
        for (Case head : cases.values()) {
            if (!head.fallenInto && head.block != exit) {
                List<Case> run = new ArrayList<>();
                for (Case each = head; each != null; each = each.fallsTo) {
                    run.add(each);
                }
                runs.add(run);
            }
        }
        boolean defaultLast = cases.size() > MAX_CASES_AFTER_DEFAULT;
        runs.sort(Comparator.comparingInt(
                run -> defaultLast && run.contains(fallback) ? Integer.MAX_VALUE : index.blockEnd(run.get(0).block)));
        return runs;
    }

    private static boolean leadsTo(Case from, Case to) {
        Case each = from;
        while (each != null && each != to) {
            each = each.fallsTo;
        }
        return each != null;
    }

    /** The case that this one runs into, found by following its blocks and stepping over their constructs. */
    private @Nullable Case fallThrough(Case start) {
        if (cases.size() == 1) {
            return null;
        }
        Set<Integer> seen = new HashSet<>();
        IntList pending = new IntList();
        pending.add(start.block);
        while (pending.size() > 0) {
            int block = pending.removeLast();
            if (flow.isJumpTarget(block) || !seen.add(block)) {
                continue;
            }
            if (block != start.block && cases.containsKey(block)) {
                return cases.get(block);
            }
            Instruction end = index.at(index.blockEnd(block));
            if (end.opcode() == SpvOpBranchConditional) {
                pending.add(end.operand(1));
                pending.add(end.operand(2));
            } else if (end.opcode() == SpvOpBranch
                    || end.opcode() == SpvOpLoopMerge
                    || end.opcode() == SpvOpSelectionMerge) {
                pending.add(end.operand(0));
            }
        }
        return null;
    }
}
