package shaderstat.passes.algebra;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.passes.algebra.RewriteRule.Precision;
import shaderstat.passes.range.FloatRanges;
import shaderstat.passes.range.UpperBounds;

/** Applies the first rule that matches an instruction, and then the same to what that rule adds. */
public final class Rewriter implements Expansion.Host {
    /** Rules that are still rewriting their own results at this depth, or after so many steps, never end. */
    private static final int MAX_DEPTH = 100;

    private static final int MAX_STEPS = 10_000;

    /** A rule with {@code once} can work its way down a whole chain. It stops here, which keeps the walk linear. */
    private static final int MAX_DESCENT = 32;

    /** The longest sum of products that counts as one. */
    private static final int MAX_PRODUCTS = 8;

    /** The pass that it works for. */
    public interface Client {
        /** Takes each instruction that a rule adds, and returns the value to use for it. */
        Instr simplify(Instr added);

        /** Asked of a rule that matches. If the answer is yes, the rule is applied. */
        boolean approves(RewriteRule rule);
    }

    private final Shader shader;
    private final @Nullable RuleTable[] tables;
    private final @Nullable UseCounts uses;
    private final Client client;
    private final UpperBounds bounds;
    private final FloatRanges ranges = new FloatRanges();
    private final @Nullable Instr[] bound = new Instr[RewriteRule.MAX_VARIABLES];

    /** The rules that are being applied, outermost first. */
    private final List<RewriteRule> open = new ArrayList<>();

    private int descent = MAX_DESCENT;
    private int steps;

    // The flags that any, and that all, of the matched float operations have.
    private int anyFlags;
    private int allFlags;

    /** The late rules apply only if there are use counts. The caller hands on the count of what it replaces. */
    public Rewriter(Shader shader, RuleSet rules, @Nullable UseCounts uses, Client client) {
        this.shader = shader;
        this.tables = uses == null ? rules.tables().early() : rules.tables().late();
        this.uses = uses;
        this.client = client;
        this.bounds = new UpperBounds(shader);
    }

    /** For code that is known to be short, where rules with {@code once} that go deep must be going in a circle. */
    void descendWithoutLimit() {
        descent = MAX_DEPTH;
    }

    /** Puts a constant on the right of a commutative operation, as patterns expect. Returns whether it moved one. */
    public static boolean putConstantLast(Instr instr) {
        Instr first = instr.arg(0);
        if (!first.isConstant() || !instr.op().isCommutative() || instr.arg(1).isConstant()) {
            return false;
        }
        instr.setArg(0, instr.arg(1));
        instr.setArg(1, first);
        return true;
    }

    /** A value to replace the instruction with, or null. What it needs has been put before the instruction. */
    public @Nullable Instr rewrite(Instr instr) {
        RuleTable table = tables[instr.op().index()];
        for (int group = 0; table != null && group < table.groups(); group++) {
            for (long candidates = table.candidates(group, instr); candidates != 0; candidates &= candidates - 1) {
                RuleTable.Order order = table.first(group, candidates);
                if (order.pattern().matches(instr, bound) && applies(order, instr)) {
                    return apply(order, instr);
                }
            }
        }
        return null;
    }

    private boolean applies(RuleTable.Order order, Instr root) {
        RewriteRule rule = order.rule();
        anyFlags = 0;
        allFlags = -1;
        if (!survey(order.pattern(), root) || !isAllowed(rule, anyFlags & Instr.FLOAT_CONTROLS)) {
            return false;
        }
        if ((anyFlags & ~allFlags & Instr.FLOAT_MODE) != 0) {
            return false;
        }
        for (int i = 0; i < rule.conditions.size(); i++) {
            if (!holds(rule.conditions.get(i), root)) {
                return false;
            }
        }
        return client.approves(rule);
    }

    /** Nearly every sum is asked about its products, so a plain fact is answered without building constants. */
    private boolean holds(Term condition, Instr root) {
        if (condition.op == Op.INOT) {
            return !holds(condition.operands[0], root);
        }
        Fact fact = condition.fact;
        return (fact != null && fact.isBoolean())
                ? isTrue(fact, Objects.requireNonNull(bound[(int) condition.operands[0].number]))
                : new Expansion(shader, this, root, bound, anyFlags)
                        .build(condition, 1)
                        .isConstant(1);
    }

    /** Gathers the flags of a match, and returns whether each operation that must have one user does. */
    private boolean survey(Term term, Instr value) {
        if (term.kind != Term.Kind.OPERATION) {
            return true;
        }
        if (value.op().isFloatArithmetic()) {
            anyFlags |= value.flags();
            allFlags &= value.flags();
        }
        boolean holds = !term.once || (uses != null && uses.of(value) <= 1 && open.size() <= descent);
        for (int i = 0; holds && i < term.operands.length; i++) {
            holds = survey(term.operands[i], value.arg(i));
        }
        return holds;
    }

    /** Whether the float controls of the source let the rule apply. */
    static boolean isAllowed(RewriteRule rule, int flags) {
        if ((flags & Instr.FLUSH_DENORMALS) != 0
                && rule.result.passesOnVariable()
                && !rule.pattern.passesOnVariable()) {
            return false;
        }
        return rule.precision == Precision.EXACT
                || (flags & (rule.precision == Precision.LOOSE ? Instr.EXACT | Instr.KEEP_SPECIALS : Instr.EXACT)) == 0;
    }

    private Instr apply(RuleTable.Order order, Instr root) {
        steps = open.isEmpty() ? 0 : steps + 1;
        if (open.size() == MAX_DEPTH || steps == MAX_STEPS) {
            throw new EndlessRulesException(new LinkedHashSet<>(open.subList(open.size() / 2, open.size())));
        }
        if (uses != null) {
            release(uses, order.pattern(), root);
        }
        open.add(order.rule());
        // The client comes back here for what the rule adds.
        @Nullable Instr[] own = new Instr[bound.length];
        System.arraycopy(bound, 0, own, 0, own.length);
        Instr result = new Expansion(shader, this, root, own, anyFlags).build(order.rule().result, root.bits());
        open.remove(open.size() - 1);
        return result;
    }

    private static void release(UseCounts uses, Term term, Instr value) {
        for (int i = 0; i < term.operands.length; i++) {
            if (uses.add(value.arg(i), -1) == 0) {
                release(uses, term.operands[i], value.arg(i));
            }
        }
    }

    @Override
    public Instr added(Instr instr) {
        if (uses != null) {
            uses.addToOperands(instr, 1);
        }
        return client.simplify(instr);
    }

    @Override
    public Instr fact(Fact fact, Instr subject) {
        int bits = subject.bits();
        return switch (fact) {
            case BOUND -> shader.constant(bits, bits > Integer.SIZE ? -1 : bounds.of(subject));
            case LEAST -> shader.floatConstant(bits, ranges.of(subject).least());
            case MOST -> shader.floatConstant(bits, ranges.of(subject).most());
            case WHOLE, SHARED, PRODUCT, PRODUCTS -> shader.bool(isTrue(fact, subject));
        };
    }

    private boolean isTrue(Fact fact, Instr subject) {
        if (fact == Fact.PRODUCT || fact == Fact.PRODUCTS) {
            return isSumOfProducts(subject, fact == Fact.PRODUCT ? 1 : MAX_PRODUCTS);
        }
        return fact == Fact.WHOLE ? ranges.of(subject).whole() : (uses != null && uses.of(subject) > 1);
    }

    private boolean isSumOfProducts(Instr value, int terms) {
        Instr plain = value.op() == Op.FNEG ? value.arg(0) : value;
        if (plain.op() != Op.FADD || terms == 1 || uses == null || uses.of(plain) > 1) {
            return plain.op() == Op.FMUL;
        }
        return isSumOfProducts(plain.arg(0), terms - 1) && isSumOfProducts(plain.arg(1), terms - 1);
    }
}
