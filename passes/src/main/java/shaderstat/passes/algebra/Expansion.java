package shaderstat.passes.algebra;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Signature;

/** Turns a rule's result or condition into instructions, for one match of its pattern. */
final class Expansion {
    /** Where the instructions go. */
    interface Host {
        /** Takes an instruction that stands before the root, and returns the value to use for it. */
        Instr added(Instr instr);

        Instr fact(Fact fact, Instr subject);
    }

    private final Shader shader;
    private final Host host;
    private final Instr root;
    private final @Nullable Instr[] values;
    private final int floatFlags;

    Expansion(Shader shader, Host host, Instr root, @Nullable Instr[] values, int floatFlags) {
        this.shader = shader;
        this.host = host;
        this.root = root;
        this.values = values;
        this.floatFlags = floatFlags;
    }

    /** @param bits the size that the term's place asks for */
    Instr build(Term term, int bits) {
        if (term.kind == Term.Kind.VARIABLE) {
            return valueOf(term);
        }
        if (term.kind == Term.Kind.FACT) {
            return host.fact(Objects.requireNonNull(term.fact), valueOf(term.operands[0]));
        }
        if (term.kind != Term.Kind.OPERATION) {
            return shader.constant(bits, term.raw(bits));
        }
        Op op = Objects.requireNonNull(term.op);
        Signature signature = op.signature();
        int common = signature.result().size() == Signature.COMMON_SIZE ? bits : commonSize(term);
        Instr[] args = new Instr[term.operands.length];
        boolean allConstant = true;
        for (int i = 0; i < args.length; i++) {
            int size = signature.operand(i).size();
            Term operand = term.operands[i];
            args[i] = build(operand, size > 0 ? size : size == Signature.COMMON_SIZE ? common : ownSize(operand));
            allConstant &= args[i].isConstant();
        }
        int flags = op.isFloatArithmetic() ? floatFlags : 0;
        if (allConstant) {
            return shader.fold(op, flags, bits, args);
        }
        return host.added(root.block()
                .insertBefore(
                        root, shader.newInstr(op, bits, root.origin(), args).setFlags(flags)));
    }

    private Instr valueOf(Term variable) {
        return Objects.requireNonNull(values[(int) variable.number]);
    }

    /** The size that a term has wherever it stands, or 0 if its place decides. */
    private int ownSize(Term term) {
        if (term.kind == Term.Kind.VARIABLE) {
            return valueOf(term).bits();
        }
        if (term.kind == Term.Kind.FACT) {
            return Objects.requireNonNull(term.fact).isBoolean() ? 1 : ownSize(term.operands[0]);
        }
        if (term.kind != Term.Kind.OPERATION || term.bits != 0) {
            return term.bits;
        }
        int size = Objects.requireNonNull(term.op).signature().result().size();
        return size == Signature.COMMON_SIZE ? commonSize(term) : Math.max(size, 0);
    }

    private int commonSize(Term operation) {
        Signature signature = Objects.requireNonNull(operation.op).signature();
        int size = 0;
        for (int i = 0; i < operation.operands.length && size == 0; i++) {
            size = signature.operand(i).size() == Signature.COMMON_SIZE ? ownSize(operation.operands[i]) : 0;
        }
        return size;
    }
}
