package shaderstat.passes.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Builder;
import shaderstat.ir.Instr;
import shaderstat.ir.Intrinsic;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Signature;
import shaderstat.ir.Stage;

/** A rule's pattern at certain sizes, as a shader of its own in which the variables are unknown values. */
final class RuleInstance implements Expansion.Host {
    /** An unknown value that stands for what an analysis has found. */
    record Asked(Fact fact, Instr subject, Instr answer) {}

    final Shader shader = new Shader(ShaderInfo.of(Stage.CS));
    final @Nullable Instr[] variables = new Instr[RewriteRule.MAX_VARIABLES];
    final Term.Demand[] demands = new Term.Demand[RewriteRule.MAX_VARIABLES];
    final List<Asked> asked = new ArrayList<>();

    /** The pattern's operations, with the root last. */
    final List<Instr> operations = new ArrayList<>();

    private final Builder builder = new Builder(shader);
    private final Instr source = builder.emit(Op.OPAQUE_PURE, 0).setDetail(new Intrinsic("variables"));
    private final int floatFlags;

    RuleInstance(int floatFlags) {
        this.floatFlags = floatFlags;
    }

    /** Variables that {@link #variables} already has keep their values. */
    Instr buildPattern(Term term, ToIntFunction<Term> sizes) {
        int bits = sizes.applyAsInt(term);
        if (term.kind == Term.Kind.VARIABLE) {
            int number = (int) term.number;
            Instr variable = variables[number] == null ? unknown(bits) : variables[number];
            variables[number] = variable;
            demands[number] = demands[number] == Term.Demand.POWER_OF_TWO ? demands[number] : term.demand;
            return Objects.requireNonNull(variable);
        }
        if (term.kind != Term.Kind.OPERATION) {
            return shader.constant(bits, term.raw(bits));
        }
        Instr[] args = new Instr[term.operands.length];
        for (int i = 0; i < args.length; i++) {
            args[i] = buildPattern(term.operands[i], sizes);
        }
        Op op = Objects.requireNonNull(term.op);
        Instr operation = builder.convert(op, bits, args).setFlags(op.isFloatArithmetic() ? floatFlags : 0);
        operations.add(operation);
        return operation;
    }

    Instr root() {
        return operations.get(operations.size() - 1);
    }

    /** Builds a result or a condition just as {@link Rewriter} would. */
    Instr expand(Term term, int bits) {
        return new Expansion(shader, this, root(), variables, floatFlags).build(term, bits);
    }

    /** Whether it is made or read as a float, be that through selects. */
    boolean isFloat(Instr value) {
        if (value.op() == Op.SELECT && (isMadeAsFloat(value.arg(1)) || isMadeAsFloat(value.arg(2)))) {
            return true;
        }
        return isMadeAsFloat(value) || isReadAsFloat(value);
    }

    private boolean isMadeAsFloat(Instr value) {
        if (value.op() == Op.SELECT) {
            return isMadeAsFloat(value.arg(1)) || isMadeAsFloat(value.arg(2));
        }
        return value.op().isAlu()
                ? value.op().signature().result().kind() == Signature.Kind.FLOAT
                : isReadAsFloat(value);
    }

    private boolean isReadAsFloat(Instr value) {
        for (Instr user = source; user != null; user = user.next()) {
            for (int i = 0; user.op().isAlu() && i < user.argCount(); i++) {
                boolean chosen = user.op() == Op.SELECT && i > 0;
                if (user.arg(i) == value
                        && (chosen
                                ? isReadAsFloat(user)
                                : user.op().signature().operand(i).kind() == Signature.Kind.FLOAT)) {
                    return true;
                }
            }
        }
        return false;
    }

    private Instr unknown(int bits) {
        Instr value = shader.newInstr(Op.EXTRACT, bits, source.origin(), source).setImm(shader.idBound());
        return source.block().insertBefore(source.next(), value);
    }

    @Override
    public Instr added(Instr instr) {
        return instr;
    }

    @Override
    public Instr fact(Fact fact, Instr subject) {
        asked.add(new Asked(fact, subject, unknown(fact.isBoolean() ? 1 : subject.bits())));
        return asked.get(asked.size() - 1).answer();
    }
}
