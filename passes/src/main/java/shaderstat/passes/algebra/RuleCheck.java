package shaderstat.passes.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.verify.InvalidIrException;
import shaderstat.ir.verify.Verifier;

/** Finds out whether a rule keeps the value that it rewrites, and whether rewriting comes to an end. */
public final class RuleCheck {
    private static final int MAX_SIZE_CHOICES = 320;

    /** The flags under which arithmetic gives other results. */
    private enum Mode {
        PLAIN(0, ""),
        FLUSHING(Instr.FLUSH_DENORMALS, ", where denormals are flushed"),
        TRUNCATING(Instr.ROUND_TO_ZERO, ", where floats round towards zero");

        final int flags;
        final String words;

        Mode(int flags, String words) {
            this.flags = flags;
            this.words = words;
        }
    }

    private final RewriteRule rule;
    private final TrialValues draw = new TrialValues();
    private int compared;

    private RuleCheck(RewriteRule rule) {
        this.rule = rule;
    }

    /** What is wrong with a rule, with a counterexample if there is one. It is tried at every size that it can match. */
    public static Optional<String> fault(RewriteRule rule) {
        return Optional.ofNullable(new RuleCheck(rule).findFault());
    }

    private @Nullable String findFault() {
        PatternSizes sizes = PatternSizes.of(rule.pattern);
        if (sizes.count() > MAX_SIZE_CHOICES) {
            return "its pattern can have too many sizes to try; give some, as in a:32";
        }
        List<ToIntFunction<Term>> choices = sizes.all();
        if (choices.isEmpty()) {
            return "no sizes fit its pattern, so it can never match";
        }
        draw.aimAt(rule.pattern);
        draw.aimAt(rule.result);
        rule.conditions.forEach(draw::aimAt);
        for (Mode mode : Mode.values()) {
            for (ToIntFunction<Term> choice : choices) {
                String fault = Rewriter.isAllowed(rule, mode.flags) ? faultAt(choice, mode) : null;
                if (fault != null) {
                    return fault;
                }
            }
        }
        return compared == 0 ? "it could not be checked, as none of the values tried meets its conditions" : null;
    }

    private @Nullable String faultAt(ToIntFunction<Term> sizes, Mode mode) {
        RuleInstance instance = new RuleInstance(mode.flags);
        Instr root = instance.buildPattern(rule.pattern, sizes);
        if (mode != Mode.PLAIN
                && (rule.isInexact() || instance.operations.stream().noneMatch(operation -> operation.flags() != 0))) {
            return null;
        }
        Instr result = instance.expand(rule.result, root.bits());
        List<Instr> conditions = new ArrayList<>();
        rule.conditions.forEach(condition -> conditions.add(instance.expand(condition, 1)));
        String misfit = misfit(instance, result, conditions);
        if (misfit != null) {
            return "with " + sizesOf(instance) + " " + misfit;
        }
        RuleTrials trials = new RuleTrials(rule, instance, result, conditions, draw);
        String counterexample = trials.findCounterexample(mode == Mode.PLAIN);
        compared += trials.compared();
        return counterexample == null ? null : counterexample + mode.words;
    }

    private static @Nullable String misfit(RuleInstance instance, Instr result, List<Instr> conditions) {
        if (result.bits() != instance.root().bits()) {
            return "the pattern has " + instance.root().bits() + " bits, and the result " + result.bits();
        }
        if (conditions.stream().anyMatch(condition -> condition.bits() != 1)) {
            return "a condition is no boolean";
        }
        if (instance.asked.stream()
                .anyMatch(asked -> asked.fact() != Fact.BOUND
                        && !asked.fact().isAboutShape()
                        && asked.subject().bits() < Short.SIZE)) {
            return "a condition asks about a float that is none";
        }
        try {
            Verifier.verify(instance.shader);
            return null;
        } catch (InvalidIrException e) {
            return "the sizes after the arrow do not fit, or cannot be told (" + e.getMessage() + ")";
        }
    }

    private static String sizesOf(RuleInstance instance) {
        List<String> sizes = new ArrayList<>();
        for (int number = 0; number < instance.variables.length; number++) {
            Instr variable = instance.variables[number];
            if (variable != null) {
                sizes.add((char) ('a' + number) + ":" + variable.bits());
            }
        }
        return String.join(", ", sizes);
    }

    /**
     * Rewrites a sound rule's own pattern with all the rules, and names those that do not stop. Others that need more
     * than this pattern to get going are stopped in the shader that sets them off.
     */
    public static Optional<String> endlessWith(RewriteRule rule, RuleSet rules) {
        ToIntFunction<Term> sizes = PatternSizes.of(rule.pattern).all().get(0);
        RuleInstance instance = new RuleInstance(0);
        chooseConstants(rule.pattern, sizes, instance);
        instance.buildPattern(rule.pattern, sizes);
        try {
            new Rewriting(instance, rules).simplify(instance.root());
            return Optional.empty();
        } catch (EndlessRulesException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    /** Powers of two suit every demand, and these are none that a rule is likely to single out. */
    private static void chooseConstants(Term term, ToIntFunction<Term> sizes, RuleInstance instance) {
        if (term.kind == Term.Kind.VARIABLE && term.op != null) {
            instance.variables[(int) term.number] = instance.shader.constant(sizes.applyAsInt(term), 4L << term.number);
        }
        for (Term operand : term.operands) {
            chooseConstants(operand, sizes, instance);
        }
    }

    /** The rules alone, with nothing else of a pass around them. */
    private static final class Rewriting implements Rewriter.Client {
        private final Rewriter rewriter;

        Rewriting(RuleInstance instance, RuleSet rules) {
            rewriter = new Rewriter(instance.shader, rules, UseCounts.of(instance.shader), this);
            rewriter.descendWithoutLimit();
        }

        @Override
        public Instr simplify(Instr added) {
            Rewriter.putConstantLast(added);
            Instr simpler = rewriter.rewrite(added);
            return simpler == null ? added : simpler;
        }

        @Override
        public boolean approves(RewriteRule rule) {
            return true;
        }
    }
}
