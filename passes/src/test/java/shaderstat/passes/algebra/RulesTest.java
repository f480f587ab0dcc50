package shaderstat.passes.algebra;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import shaderstat.ir.Bits;
import shaderstat.ir.Builder;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Signature;
import shaderstat.ir.Stage;
import shaderstat.passes.PassContext;
import shaderstat.passes.gpu.GpuModels;

/** Builds each rule's pattern over random values, and holds what the rule makes of it against the opcode table. */
class RulesTest {
    private static final double[] SPECIAL_FLOATS = {
        0, -0.0, 1, -1, 0.5, 2, -3.5, 1e30, 1e-40, Double.NaN, 1 / 0.0, -1 / 0.0
    };
    private static final long[] SPECIAL_INTEGERS = {0, 1, 2, 3, 31, 32, 33, -1, -2, Integer.MIN_VALUE, Integer.MAX_VALUE
    };

    private final Random random = new Random(1);
    private final PassContext context = new PassContext(GpuModels.load("navi21"), Map.of());

    @Test
    void everyRuleKeepsTheValue() {
        List<String> wrong = new ArrayList<>();
        for (RewriteRule rule : RuleTable.RULES) {
            if (!holds(rule)) {
                wrong.add(rule.text());
            }
        }
        assertThat(RuleTable.RULES).hasSizeGreaterThan(100);
        assertThat(wrong).isEmpty();
    }

    @Test
    void aWrongRuleIsFoundOut() {
        assertThat(holds(RuleParser.parse("(fadd a 0.0) -> a").get(0))).isFalse();
        assertThat(holds(RuleParser.parse("~(fmul a 2.0) -> a").get(0))).isFalse();
        assertThat(holds(
                        RuleParser.parse("(idiv a ^b) -> (ishr a (find_lsb b))").get(0)))
                .isFalse();
    }

    /** An exact rule must give the same bits for any values, and an inexact one nearly the same for ordinary ones. */
    private boolean holds(RewriteRule rule) {
        for (int trial = 0; trial < 300; trial++) {
            Shader shader = new Shader(ShaderInfo.of(Stage.CS));
            Instr[] values = new Instr[RewriteRule.MAX_VARIABLES];
            Instr root = build(new Builder(shader), rule.pattern(), 0, Signature.Kind.UNSIGNED, values, rule);
            Instr result = new Rewriter(shader, context, added -> added).apply(rule, root, values);
            if (result.bits() != root.bits() || !agree(rule, root, evaluate(root), evaluate(result))) {
                return false;
            }
        }
        return true;
    }

    private static boolean agree(RewriteRule rule, Instr root, long expected, long actual) {
        if (expected == actual || root.bits() < 16) {
            return expected == actual;
        }
        double a = Bits.toFloat(expected, root.bits());
        double b = Bits.toFloat(actual, root.bits());
        boolean real = root.op().signature().result().kind() == Signature.Kind.FLOAT;
        return (real && Double.isNaN(a) && Double.isNaN(b))
                || (rule.inexact() && Math.abs(a - b) <= 1e-4 * (1 + Math.abs(a)));
    }

    /** A size of 0 leaves the choice open. */
    private Instr build(Builder builder, Term term, int size, Signature.Kind kind, Instr[] values, RewriteRule rule) {
        int bits = term.bits != 0 ? term.bits : size != 0 ? size : 32;
        if (term.kind == Term.Kind.VARIABLE) {
            int number = (int) term.number;
            if (values[number] == null) {
                values[number] = builder.shader().constant(bits, pick(term, bits, kind, rule));
            }
            return values[number];
        }
        if (term.kind != Term.Kind.OPERATION) {
            return builder.shader().constant(bits, term.raw(bits));
        }
        Signature signature = term.op.signature();
        int common = commonSize(term, values, signature.result().size() == Signature.COMMON_SIZE ? size : 0);
        Instr[] args = new Instr[term.operands.length];
        for (int i = 0; i < args.length; i++) {
            Signature.Type type = signature.operand(i);
            int wanted = type.size() == Signature.COMMON_SIZE ? common : Math.max(type.size(), 0);
            wanted = term.op == Op.UNPACK_LOW || term.op == Op.UNPACK_HIGH ? 64 : wanted;
            args[i] = build(builder, term.operands[i], wanted, type.kind(), values, rule);
            common = type.size() == Signature.COMMON_SIZE ? args[i].bits() : common;
        }
        if (signature.result().size() != Signature.ANY_SIZE) {
            return builder.alu(term.op, args);
        }
        return builder.convert(term.op, term.op == Op.PACK ? 64 : bits, args);
    }

    /** The size that some operand of the common size forces on the others. */
    private static int commonSize(Term term, Instr[] values, int otherwise) {
        Signature signature = term.op.signature();
        if (term.op == Op.SELECT && (sameVariable(term, 1) || sameVariable(term, 2))) {
            return 1;
        }
        for (int i = 0; i < term.operands.length; i++) {
            Term operand = term.operands[i];
            if (signature.operand(i).size() == Signature.COMMON_SIZE) {
                if (operand.bits != 0) {
                    return operand.bits;
                } else if (operand.kind == Term.Kind.OPERATION
                        && operand.op.signature().result().size() > 0) {
                    return operand.op.signature().result().size();
                } else if (operand.kind == Term.Kind.VARIABLE && values[(int) operand.number] != null) {
                    return values[(int) operand.number].bits();
                }
            }
        }
        return term.bits != 0 && signature.result().size() == Signature.COMMON_SIZE ? term.bits : otherwise;
    }

    private static boolean sameVariable(Term select, int operand) {
        Term condition = select.operands[0];
        Term other = select.operands[operand];
        return condition.kind == Term.Kind.VARIABLE
                && other.kind == Term.Kind.VARIABLE
                && condition.number == other.number;
    }

    private long pick(Term variable, int bits, Signature.Kind kind, RewriteRule rule) {
        if (variable.demand == Term.Demand.POWER_OF_TWO) {
            return 1L << random.nextInt(bits);
        }
        if (bits >= 16 && rule.inexact()) {
            return Bits.ofFloat(0.25 + 3 * random.nextDouble(), bits);
        }
        if (bits >= 16 && kind == Signature.Kind.FLOAT) {
            boolean special = random.nextBoolean();
            return Bits.ofFloat(
                    special ? SPECIAL_FLOATS[random.nextInt(SPECIAL_FLOATS.length)] : 8 * random.nextGaussian(), bits);
        }
        return random.nextBoolean() ? SPECIAL_INTEGERS[random.nextInt(SPECIAL_INTEGERS.length)] : random.nextLong();
    }

    private static long evaluate(Instr value) {
        if (value.isConstant()) {
            return value.imm();
        }
        long[] args = new long[3];
        for (int i = 0; i < value.argCount(); i++) {
            args[i] = evaluate(value.arg(i));
        }
        return value.op().evaluate(value.bits(), value.arg(0).bits(), args[0], args[1], args[2]);
    }
}
