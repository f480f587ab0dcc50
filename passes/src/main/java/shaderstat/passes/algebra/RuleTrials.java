package shaderstat.passes.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Bits;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.passes.algebra.RewriteRule.Precision;

/** Works out both sides of a rule, at one choice of sizes, on many values. */
final class RuleTrials {
    private static final int RANDOM_TRIALS = 2000;

    /** For a rule that has held under the usual float mode, and is now tried under another. */
    private static final int FURTHER_TRIALS = 200;

    /** Variables that have no more bits than this between them get every value. */
    private static final int EXHAUSTIVE_BITS = 16;

    /** How far an inexact rule may be out, as a share of the largest value in its pattern. Halves have fewer digits. */
    private static final double TOLERANCE = 0x1p-16;

    private static final double HALF_TOLERANCE = 0x1p-6;

    private final RewriteRule rule;
    private final RuleInstance instance;
    private final Instr result;
    private final List<Instr> conditions;
    private final TrialValues draw;
    private final List<Integer> variables = new ArrayList<>();

    // By id.
    private final long[] values;
    private final boolean[] floats;

    private int compared;

    RuleTrials(RewriteRule rule, RuleInstance instance, Instr result, List<Instr> conditions, TrialValues draw) {
        this.rule = rule;
        this.instance = instance;
        this.result = result;
        this.conditions = conditions;
        this.draw = draw;
        values = new long[instance.shader.idBound()];
        floats = new boolean[values.length];
    }

    /** How many trials met the conditions, and had a defined result. */
    int compared() {
        return compared;
    }

    /** Values on which the sides differ, in words, or null. */
    @Nullable
    String findCounterexample(boolean thorough) {
        int bits = 0;
        for (int number = 0; number < instance.variables.length; number++) {
            if (instance.variables[number] != null) {
                variables.add(number);
                bits += variable(number).bits();
            }
        }
        for (Instr at = instance.shader.body().first().first(); at != null; at = at.next()) {
            floats[at.id()] = instance.isFloat(at);
        }
        floats[instance.root().id()] |= instance.isFloat(result);
        int random = thorough ? RANDOM_TRIALS : FURTHER_TRIALS;
        boolean exhaustive = thorough && bits <= EXHAUSTIVE_BITS && !rule.isInexact();
        for (int trial = 0; trial < random + (exhaustive ? 1 << bits : 0); trial++) {
            boolean special = rule.precision == Precision.ROUNDS && draw.oneIn(4);
            if (trial < random) {
                drawVariables(special);
            } else if (!enumerateVariables(trial - random)) {
                continue;
            }
            if (evaluate() && !agrees(special)) {
                return describe();
            }
        }
        return null;
    }

    private Instr variable(int number) {
        return Objects.requireNonNull(instance.variables[number]);
    }

    private void drawVariables(boolean special) {
        draw.rescale();
        Instr previous = null;
        for (int number : variables) {
            Instr variable = variable(number);
            int bits = variable.bits();
            long value;
            if (instance.demands[number] == Term.Demand.POWER_OF_TWO) {
                value = draw.powerOfTwo(bits);
            } else if (previous != null
                    && previous.bits() == bits
                    && floats[previous.id()] == floats[variable.id()]
                    && !special
                    && draw.oneIn(8)) {
                value = values[previous.id()];
            } else if (!floats[variable.id()]) {
                value = draw.integer(bits);
            } else if (special && instance.demands[number] != Term.Demand.CONSTANT && draw.oneIn(2)) {
                value = draw.special(bits);
            } else {
                value = rule.isInexact() ? draw.ordinaryFloat(bits) : draw.anyFloat(bits);
            }
            values[variable.id()] = value;
            previous = variable;
        }
    }

    /** Deals the bits of a number out to the variables. Returns whether the pattern can match those values. */
    private boolean enumerateVariables(int combination) {
        int rest = combination;
        boolean matches = true;
        for (int number : variables) {
            Instr variable = variable(number);
            long value = rest & Bits.mask(variable.bits());
            rest >>>= variable.bits();
            values[variable.id()] = value;
            matches &= instance.demands[number] != Term.Demand.POWER_OF_TWO || Long.bitCount(value) == 1;
        }
        return matches;
    }

    /** Returns whether the conditions hold. */
    private boolean evaluate() {
        for (RuleInstance.Asked asked : instance.asked) {
            values[asked.answer().id()] = answer(asked.fact(), asked.subject());
        }
        for (Instr at = instance.shader.body().first().first(); at != null; at = at.next()) {
            if (at.op().isAlu()) {
                int last = at.argCount() - 1;
                values[at.id()] = at.evaluate(raw(at.arg(0)), raw(at.arg(Math.min(1, last))), raw(at.arg(last)));
            }
        }
        for (Instr condition : conditions) {
            if (raw(condition) == 0) {
                return false;
            }
        }
        return true;
    }

    /** An analysis may know the value exactly, or far less. */
    private long answer(Fact fact, Instr subject) {
        int bits = subject.bits();
        boolean sharp = draw.oneIn(2);
        if (fact.isAboutShape()) {
            return sharp ? 1 : 0;
        }
        if (fact == Fact.BOUND) {
            return sharp ? raw(subject) : Op.UMAX.evaluate(bits, bits, raw(subject), draw.integer(bits), 0);
        }
        if (fact == Fact.WHOLE) {
            return sharp && real(subject) == Math.rint(real(subject)) ? 1 : 0;
        }
        Op outer = fact == Fact.LEAST ? Op.FMIN : Op.FMAX;
        return sharp ? raw(subject) : outer.evaluate(bits, bits, raw(subject), draw.ordinaryFloat(bits), 0);
    }

    private long raw(Instr value) {
        return value.isConstant() ? value.imm() : values[value.id()];
    }

    private double real(Instr value) {
        return Bits.toFloat(raw(value), value.bits());
    }

    private boolean agrees(boolean special) {
        Instr root = instance.root();
        boolean isFloat = floats[root.id()];
        boolean same = raw(root) == raw(result) || (isFloat && Double.isNaN(real(root)) && Double.isNaN(real(result)));
        double allowed = rule.isInexact() ? allowedError() : 0;
        if (Double.isNaN(allowed)) {
            // Without float controls the result is undefined. A rule that only rounds must keep it, all the same.
            return same || !special || (isFloat && Double.isFinite(real(root)) && Double.isFinite(real(result)));
        }
        compared++;
        return same || (rule.isInexact() && isFloat && Math.abs(real(root) - real(result)) <= allowed);
    }

    /** NaN if the pattern meets a NaN, an infinity or a denormal. */
    private double allowedError() {
        double largest = 0;
        boolean half = false;
        for (Instr operation : instance.operations) {
            for (int i = -1; i < operation.argCount(); i++) {
                Instr value = i < 0 ? operation : operation.arg(i);
                if (value.isConstant() || !floats[value.id()]) {
                    continue;
                }
                boolean denormal = (raw(value) & Bits.ofFloat(Double.POSITIVE_INFINITY, value.bits())) == 0;
                if (!Double.isFinite(real(value)) || (denormal && real(value) != 0)) {
                    return Double.NaN;
                }
                largest = Math.max(largest, Math.abs(real(value)));
                half |= value.bits() == Short.SIZE;
            }
        }
        return largest * (half ? HALF_TOLERANCE : TOLERANCE);
    }

    private String describe() {
        StringJoiner given = new StringJoiner(", ", "with ", "").setEmptyValue("always");
        for (int number : variables) {
            Instr variable = variable(number);
            String size = variable.bits() == Integer.SIZE || variable.bits() == 1 ? "" : ":" + variable.bits();
            given.add((char) ('a' + number) + size + " = " + show(variable, floats[variable.id()]));
        }
        boolean isFloat = floats[instance.root().id()];
        return given + " the pattern gives " + show(instance.root(), isFloat) + ", and the result "
                + show(result, isFloat);
    }

    private String show(Instr value, boolean isFloat) {
        if (value.bits() == 1) {
            return Boolean.toString(raw(value) != 0);
        }
        if (isFloat) {
            return value.bits() == Long.SIZE ? Double.toString(real(value)) : Float.toString((float) real(value));
        }
        long signed = Bits.signExtend(raw(value), value.bits());
        return signed > -1000 && signed < 1000 ? Long.toString(signed) : "0x" + Long.toHexString(raw(value));
    }
}
