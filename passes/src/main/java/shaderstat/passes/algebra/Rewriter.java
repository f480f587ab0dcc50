package shaderstat.passes.algebra;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Signature;
import shaderstat.passes.Option;
import shaderstat.passes.PassContext;

/** Applies the first rule of the table that matches an instruction. */
public final class Rewriter {
    public static final Option.Flag INEXACT = new Option.Flag(
            "algebraic.inexact", true, "Apply the rules that may change a float result in a way that Vulkan allows.");

    private final Shader shader;
    private final PassContext context;
    private final UnaryOperator<Instr> simplifier;
    private final @Nullable Instr[] bound = new Instr[RewriteRule.MAX_VARIABLES];

    /** The simplifier is given each instruction that a rule adds, and returns the value to use for it. */
    public Rewriter(Shader shader, PassContext context, UnaryOperator<Instr> simplifier) {
        this.shader = shader;
        this.context = context;
        this.simplifier = simplifier;
    }

    /** A value to replace the instruction with, or null. What it needs has been put before the instruction. */
    public @Nullable Instr rewrite(Instr instr) {
        RuleTable table = RuleTable.of(instr.op());
        if (table == null) {
            return null;
        }
        for (long candidates = table.candidates(instr); candidates != 0; candidates &= candidates - 1) {
            RewriteRule rule = table.rules.get(Long.numberOfTrailingZeros(candidates));
            Arrays.fill(bound, null);
            if (rule.pattern().matches(instr, bound, rule.inexact() ? Instr.EXACT : 0)
                    && (!rule.inexact() || context.isOn(INEXACT))) {
                // The simplifier comes back here for what the rule adds.
                return apply(rule, instr, bound.clone());
            }
        }
        return null;
    }

    Instr apply(RewriteRule rule, Instr root, @Nullable Instr[] values) {
        return build(rule.result(), root.bits(), values, root);
    }

    private Instr build(Term term, int bits, @Nullable Instr[] values, Instr root) {
        if (term.kind == Term.Kind.VARIABLE) {
            return Objects.requireNonNull(values[(int) term.number]);
        }
        if (term.kind != Term.Kind.OPERATION) {
            return shader.constant(bits, term.raw(bits));
        }
        Op op = Objects.requireNonNull(term.op);
        Signature signature = op.signature();
        int common = signature.result().size() == Signature.COMMON_SIZE ? bits : commonSize(term, values);
        Instr[] args = new Instr[term.operands.length];
        boolean allConstant = true;
        for (int i = 0; i < args.length; i++) {
            int size = signature.operand(i).size();
            int operandBits =
                    size > 0 ? size : size == Signature.COMMON_SIZE ? common : ownSize(term.operands[i], values);
            args[i] = build(term.operands[i], operandBits, values, root);
            allConstant &= args[i].isConstant();
        }
        if (allConstant) {
            return shader.fold(op, bits, args);
        }
        Instr added = shader.newInstr(op, bits, root.origin(), args).setFlags(root.flags() & Instr.EXACT);
        return simplifier.apply(root.block().insertBefore(root, added));
    }

    /** The size that a term has wherever it stands, or 0 if its place decides. */
    private static int ownSize(Term term, @Nullable Instr[] values) {
        if (term.kind == Term.Kind.VARIABLE) {
            return Objects.requireNonNull(values[(int) term.number]).bits();
        }
        if (term.kind != Term.Kind.OPERATION || term.bits != 0) {
            return term.bits;
        }
        int size = Objects.requireNonNull(term.op).signature().result().size();
        return size == Signature.COMMON_SIZE ? commonSize(term, values) : Math.max(size, 0);
    }

    private static int commonSize(Term operation, @Nullable Instr[] values) {
        Signature signature = Objects.requireNonNull(operation.op).signature();
        int size = 0;
        for (int i = 0; i < operation.operands.length && size == 0; i++) {
            size = signature.operand(i).size() == Signature.COMMON_SIZE ? ownSize(operation.operands[i], values) : 0;
        }
        return size;
    }
}
