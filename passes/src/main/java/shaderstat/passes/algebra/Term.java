package shaderstat.passes.algebra;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Bits;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/** One side of a rule, or a part of one. It is a single class, not a sealed family, to keep matching monomorphic. */
final class Term {
    enum Kind {
        OPERATION,
        VARIABLE,
        INTEGER,
        FLOAT,
        FACT
    }

    /** What a variable may stand for. */
    enum Demand {
        ANY,
        CONSTANT,
        NOT_CONSTANT,
        POWER_OF_TWO
    }

    private static final Term[] NONE = {};

    final Kind kind;

    /** The opcode that a match must have; null for a variable that takes any. */
    final @Nullable Op op;

    final Term[] operands;

    /** A variable's number, or an integer's value. */
    final long number;

    final double real;
    final Demand demand;

    /** The size that a match must have, or that a result gets; 0 if that follows from its place. */
    final int bits;

    /** Whether a match must have no other user. */
    final boolean once;

    final @Nullable Fact fact;

    /** For a variable, whether matching has met it before. */
    private boolean repeats;

    /** Whether it is a variable that any value matches, which saves the commonest call. */
    private boolean takesAny;

    private final long raw32;

    private Term(
            Kind kind,
            @Nullable Op op,
            Term[] operands,
            long number,
            double real,
            Demand demand,
            int bits,
            boolean once,
            @Nullable Fact fact) {
        this.kind = kind;
        this.op = op;
        this.operands = operands;
        this.number = number;
        this.real = real;
        this.demand = demand;
        this.bits = bits;
        this.once = once;
        this.fact = fact;
        this.raw32 = raw(32);
    }

    static Term operation(Op op, int bits, Term... operands) {
        return new Term(Kind.OPERATION, op, operands, 0, 0, Demand.ANY, bits, false, null);
    }

    static Term variable(int number, Demand demand, int bits) {
        boolean constant = demand == Demand.CONSTANT || demand == Demand.POWER_OF_TWO;
        return new Term(Kind.VARIABLE, constant ? Op.CONST : null, NONE, number, 0, demand, bits, false, null);
    }

    static Term integer(long value) {
        return new Term(Kind.INTEGER, Op.CONST, NONE, value, 0, Demand.CONSTANT, 0, false, null);
    }

    static Term real(double value) {
        return new Term(Kind.FLOAT, Op.CONST, NONE, 0, value, Demand.CONSTANT, 0, false, null);
    }

    static Term fact(Fact fact, Term subject) {
        return new Term(Kind.FACT, null, new Term[] {subject}, 0, 0, Demand.ANY, 0, false, fact);
    }

    Term usedOnce() {
        return new Term(kind, op, operands, number, real, demand, bits, true, fact);
    }

    private Term withOperands(Term[] others) {
        return new Term(kind, op, others, number, real, demand, bits, once, fact);
    }

    /** False for a literal that a value of this size cannot be. */
    boolean fits(int size) {
        if (kind == Kind.FLOAT) {
            return size >= Short.SIZE;
        }
        return kind != Kind.INTEGER || size == Long.SIZE || number >> size == 0 || number >> (size - 1) == -1;
    }

    /** Whether it may be a variable's very value, or that with another sign, and so a denormal that is not flushed. */
    boolean passesOnVariable() {
        if (kind != Kind.OPERATION || op == null) {
            return kind == Kind.VARIABLE;
        }
        return op == Op.SELECT
                ? operands[1].passesOnVariable() || operands[2].passesOnVariable()
                : op.onlyChangesSign() && operands[0].passesOnVariable();
    }

    /** A literal's raw bits at a size. */
    long raw(int size) {
        return kind == Kind.FLOAT ? Bits.ofFloat(real, size) : number & Bits.mask(size);
    }

    /** A copy of this pattern for {@link #matches}, in which each variable knows whether it is the first of its name. */
    Term forMatching(BitSet met) {
        Term copy = withOperands(operands.clone());
        for (int i = operands.length - 1; i >= 0; i--) {
            copy.operands[i] = operands[i].forMatching(met);
        }
        if (kind == Kind.VARIABLE) {
            copy.repeats = met.get((int) number);
            copy.takesAny = !copy.repeats && demand == Demand.ANY && bits == 0;
            met.set((int) number);
        }
        return copy;
    }

    /** Binds the pattern's variables, whatever they held. */
    boolean matches(Instr value, @Nullable Instr[] bound) {
        if ((op != null && op != value.op()) || (bits != 0 && bits != value.bits())) {
            return false;
        }
        if (kind == Kind.OPERATION) {
            // Literals stand last, and are the likeliest to fail.
            for (int i = operands.length - 1; i >= 0; i--) {
                Term operand = operands[i];
                if (operand.takesAny) {
                    bound[(int) operand.number] = value.arg(i);
                } else if (!operand.matches(value.arg(i), bound)) {
                    return false;
                }
            }
            return true;
        }
        if (kind != Kind.VARIABLE) {
            return value.imm() == (value.bits() == 32 ? raw32 : raw(value.bits())) && fits(value.bits());
        }
        if ((demand == Demand.NOT_CONSTANT && value.isConstant())
                || (demand == Demand.POWER_OF_TWO && Long.bitCount(value.imm()) != 1)) {
            return false;
        }
        if (repeats) {
            return bound[(int) number] == value;
        }
        bound[(int) number] = value;
        return true;
    }

    /**
     * This pattern in every order of its commutative operands, so that matching never has to go back. Constants are kept
     * on the right of such operations, so orders with one on the left are left out.
     */
    List<Term> orders() {
        if (kind != Kind.OPERATION || op == null) {
            return List.of(this);
        }
        List<Term> orders = new ArrayList<>(List.of(this));
        for (int i = 0; i < operands.length; i++) {
            List<Term> longer = new ArrayList<>();
            for (Term start : orders) {
                for (Term operand : operands[i].orders()) {
                    Term[] changed = start.operands.clone();
                    changed[i] = operand;
                    longer.add(withOperands(changed));
                }
            }
            orders = longer;
        }
        if (op.isCommutative() && (operands[1].op != Op.CONST || operands[0].op == Op.CONST)) {
            for (Term order : List.copyOf(orders)) {
                Term[] swapped = order.operands.clone();
                swapped[0] = order.operands[1];
                swapped[1] = order.operands[0];
                orders.add(withOperands(swapped));
            }
        }
        return orders;
    }
}
