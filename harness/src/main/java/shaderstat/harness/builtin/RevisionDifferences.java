package shaderstat.harness.builtin;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.Differences;
import shaderstat.harness.runner.Batches;
import shaderstat.passes.Option;
import shaderstat.passes.algebra.RewriteRule;
import shaderstat.passes.algebra.RuleSet;
import shaderstat.passes.revision.Options;
import shaderstat.passes.revision.Revision;
import shaderstat.passes.revision.Step;
import shaderstat.stats.RunInfo;

/** The ways in which two revisions differ, numbered from 0. Any set of them, applied to the first, is a revision. */
public final class RevisionDifferences implements Differences {
    private static final int IN_BOTH = -1;
    private static final String REGROUP = "regroup the fixed points";

    private final BuiltinSetup setup;
    private final Revision before;
    private final Revision after;
    private final List<String> descriptions = new ArrayList<>();
    private final Map<Integer, Option> options = new HashMap<>();
    /** The two lists of steps, merged. */
    private final List<Slot<Step>> slots = new ArrayList<>();

    private final List<Slot<RewriteRule>> addedRules = new ArrayList<>();
    private final List<Slot<RewriteRule>> leftOutRules = new ArrayList<>();

    /** A step or a rule, and the difference that adds or removes it. */
    private record Slot<T>(T item, int difference, boolean added) {}

    private RevisionDifferences(BuiltinSetup setup, Revision after) {
        this.setup = setup;
        this.before = setup.revision();
        this.after = after;
    }

    public static Differences between(RunInfo before, RunInfo after) {
        return between(BuiltinSetup.of(before), BuiltinSetup.of(after).revision());
    }

    static RevisionDifferences between(BuiltinSetup before, Revision after) {
        RevisionDifferences found = new RevisionDifferences(before, after);
        found.findOptions();
        found.findRules();
        merge(found.before.steps(), after.steps(), found.slots, found::addEdits);
        return found;
    }

    @Override
    public int count() {
        return descriptions.size();
    }

    @Override
    public String describe(int difference) {
        return descriptions.get(difference);
    }

    @Override
    public Backend open(List<BitSet> sets) {
        return new BuiltinBackend(
                sets.stream().map(this::apply).map(setup::with).toList());
    }

    @Override
    public int batchSize() {
        return Batches.OF_REVISIONS;
    }

    Revision apply(BitSet chosen) {
        Map<String, Long> values = new HashMap<>(before.options());
        options.forEach((difference, option) -> {
            if (chosen.get(difference)) {
                values.put(option.name(), option.valueIn(after.options()));
            }
        });
        RuleSet rules = new RuleSet(present(addedRules, chosen), present(leftOutRules, chosen));
        return new Revision(before.name() + " " + chosen, "", present(slots, chosen), values, rules);
    }

    private static <T> List<T> present(List<Slot<T>> slots, BitSet chosen) {
        List<T> items = new ArrayList<>();
        for (Slot<T> slot : slots) {
            if (slot.difference == IN_BOTH || chosen.get(slot.difference) == slot.added) {
                items.add(slot.item);
            }
        }
        return items;
    }

    private void findRules() {
        RuleSet from = before.rules();
        RuleSet to = after.rules();
        merge(from.added(), to.added(), addedRules, delta -> addRules(delta, addedRules, "add", "remove"));
        merge(
                from.leftOut(),
                to.leftOut(),
                leftOutRules,
                delta -> addRules(delta, leftOutRules, "leave out", "put back"));
    }

    private void addRules(AbstractDelta<RewriteRule> delta, List<Slot<RewriteRule>> into, String comes, String goes) {
        delta.getSource()
                .getLines()
                .forEach(rule -> into.add(new Slot<>(rule, add(goes + " the rule " + rule), false)));
        delta.getTarget()
                .getLines()
                .forEach(rule -> into.add(new Slot<>(rule, add(comes + " the rule " + rule), true)));
    }

    /** Adds what both lists have, and has the slots of each stretch that differs added in its place. */
    private static <T> void merge(List<T> from, List<T> to, List<Slot<T>> into, Consumer<AbstractDelta<T>> edits) {
        for (AbstractDelta<T> delta : DiffUtils.diff(from, to, true).getDeltas()) {
            if (delta.getType() == DeltaType.EQUAL) {
                delta.getSource().getLines().forEach(item -> into.add(new Slot<>(item, IN_BOTH, false)));
            } else {
                edits.accept(delta);
            }
        }
    }

    private int add(String description) {
        descriptions.add(description);
        return descriptions.size() - 1;
    }

    private void findOptions() {
        for (Option option : Options.ALL.values()) {
            long from = option.valueIn(before.options());
            long to = option.valueIn(after.options());
            if (from != to) {
                String change = Options.format(option, from) + " -> " + Options.format(option, to);
                options.put(add(option.name() + ": " + change), option);
            }
        }
    }

    private void addEdits(AbstractDelta<Step> delta) {
        int ofBrackets = bracketEdit(
                brackets(delta.getSource().getLines()),
                brackets(delta.getTarget().getLines()));
        for (boolean added : new boolean[] {false, true}) {
            int position = (added ? delta.getTarget() : delta.getSource()).getPosition();
            for (Step step : (added ? delta.getTarget() : delta.getSource()).getLines()) {
                position++;
                slots.add(new Slot<>(
                        step, step instanceof Step.Run run ? passEdit(run, added, position) : ofBrackets, added));
            }
        }
    }

    /** Brackets that come or go do so all together, so that they always balance. */
    private int bracketEdit(List<Step> removed, List<Step> added) {
        if (removed.isEmpty() && added.isEmpty()) {
            return IN_BOTH;
        }
        if (removed.size() == 1
                && added.size() == 1
                && removed.get(0) instanceof Step.GroupEnd from
                && added.get(0) instanceof Step.GroupEnd to) {
            return add("max-rounds: " + from.maxRounds() + " -> " + to.maxRounds());
        }
        return descriptions.contains(REGROUP) ? descriptions.indexOf(REGROUP) : add(REGROUP);
    }

    /** A pass that goes from one place and comes to another has moved, which is one difference. */
    private int passEdit(Step.Run run, boolean added, int position) {
        String name = run.pass().name();
        for (Slot<Step> slot : slots) {
            if (slot.difference != IN_BOTH
                    && slot.added != added
                    && slot.item.equals(run)
                    && !describe(slot.difference).startsWith("move ")) {
                descriptions.set(slot.difference, "move " + name);
                return slot.difference;
            }
        }
        List<Step> steps = (added ? after : before).steps();
        long ordinal = steps.subList(0, position).stream().filter(run::equals).count();
        boolean repeats = steps.indexOf(run) != steps.lastIndexOf(run);
        return add((added ? "add " : "remove ") + name + (repeats ? " (use " + ordinal + ")" : ""));
    }

    private static List<Step> brackets(List<Step> steps) {
        return steps.stream().filter(step -> !(step instanceof Step.Run)).toList();
    }
}
