package shaderstat.harness.builtin.explain;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Loop;
import shaderstat.ir.Origin;
import shaderstat.ir.Shader;
import shaderstat.passes.Decision;
import shaderstat.passes.PassContext;
import shaderstat.passes.offsets.OffsetDecision;
import shaderstat.passes.unroll.LoopDecision;
import shaderstat.passes.unroll.LoopFacts;
import shaderstat.passes.unroll.UnrollLoops;

/** Follows the source's loops through a compile, and puts the decisions on them and on offsets into words. */
final class DecisionHistory {
    /** What became of one loop of the source. Partial unrolling and copying give it more than one verdict. */
    static final class LoopHistory {
        final String title;
        final List<String> verdicts = new ArrayList<>();

        @Nullable
        LoopFacts facts;

        boolean unrolled;
        private String removedBy = "";

        LoopHistory(String title) {
            this.title = title;
        }

        private void add(String verdict, @Nullable LoopFacts known) {
            facts = facts == null ? known : facts;
            if (!verdicts.contains(verdict)) {
                verdicts.add(verdict);
            }
        }
    }

    /** Origins are told apart by identity. Inlining gives each call's loops their own. */
    private final Map<Origin, LoopHistory> loops = new LinkedHashMap<>();

    private final Map<String, List<String>> offsets = new LinkedHashMap<>();
    private final List<String> others = new ArrayList<>();
    private Set<Origin> remaining = Set.of();

    void begin(Shader shader) {
        for (Loop loop : loopsOf(shader)) {
            historyOf(loop.origin());
        }
        remaining = Set.copyOf(loops.keySet());
    }

    void afterPass(String pass, Shader shader) {
        Set<Origin> left = new HashSet<>();
        loopsOf(shader).forEach(loop -> left.add(loop.origin()));
        for (Origin origin : remaining) {
            if (!left.contains(origin)) {
                historyOf(origin).removedBy = pass;
            }
        }
        remaining = left;
    }

    void end(Shader shader, PassContext context) {
        Map<String, List<OffsetDecision>> accesses = new LinkedHashMap<>();
        Set<Origin> refused = new HashSet<>();
        for (Decision decision : context.decisions().all()) {
            if (decision instanceof LoopDecision loop) {
                LoopHistory history = historyOf(loop.origin());
                history.add(loop.describe(context), loop.facts());
                history.unrolled |= loop.applied();
                if (!loop.applied()) {
                    refused.add(loop.origin());
                }
            } else if (decision instanceof OffsetDecision offset) {
                String subject = offset.access() + place(offset.origin());
                accesses.computeIfAbsent(subject, key -> new ArrayList<>()).add(offset);
            } else if (loops.containsKey(decision.origin())) {
                historyOf(decision.origin()).add(decision.describe(context), null);
            } else {
                others.add(decision.describe(context));
            }
        }
        accesses.forEach((subject, decisions) -> offsets.put(subject, summarise(decisions, context)));
        for (Loop loop : loopsOf(shader)) {
            if (!refused.contains(loop.origin())) {
                historyOf(loop.origin())
                        .add("not unrolled: the unroll pass did not run on it", LoopFacts.of(shader, loop, context));
            }
        }
        for (LoopHistory history : loops.values()) {
            if (!history.removedBy.isEmpty() && !(history.unrolled && history.removedBy.equals(UnrollLoops.NAME))) {
                history.add("removed by " + history.removedBy, null);
            }
        }
    }

    /** Unrolling and scalarising make many accesses of one, so the first with each outcome speaks for the rest. */
    private static List<String> summarise(List<OffsetDecision> decisions, PassContext context) {
        List<String> lines = new ArrayList<>();
        for (OffsetDecision.Outcome outcome : OffsetDecision.Outcome.values()) {
            List<OffsetDecision> alike =
                    decisions.stream().filter(each -> each.outcome() == outcome).toList();
            if (!alike.isEmpty()) {
                String rest = alike.size() == 1 ? "" : "; the same for " + (alike.size() - 1) + " more";
                lines.add(alike.get(0).describe(context) + rest);
            }
        }
        return lines;
    }

    private LoopHistory historyOf(Origin origin) {
        int number = loops.size() + 1;
        return loops.computeIfAbsent(origin, key -> new LoopHistory("loop " + number + place(origin)));
    }

    private static String place(Origin origin) {
        if (origin.line() == 0) {
            return "";
        }
        return origin.file() == null ? " at line " + origin.line() : " at " + origin.file() + ":" + origin.line();
    }

    private static List<Loop> loopsOf(Shader shader) {
        List<Loop> found = new ArrayList<>();
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            if (block.next() instanceof Loop loop) {
                found.add(loop);
            }
        }
        return found;
    }

    /** In the order of the source, with calls inlined. */
    List<LoopHistory> loops() {
        return List.copyOf(loops.values());
    }

    /** The decisions on each kind of access at each line of the source. */
    Map<String, List<String>> offsets() {
        return offsets;
    }

    /** Any other decisions, such as a fixed-point group's to give up. */
    List<String> others() {
        return others;
    }
}
