package shaderstat.passes.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import shaderstat.ir.Bits;

/** The values on which a rule is tried. They are the same in every run. */
final class TrialValues {
    private static final double[] SPECIAL = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    private static final double[] PLAIN = {0, 1, 2, 3, 0.5, 1.5};

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Long> integers = new ArrayList<>(List.of(0L, 1L, 2L, 3L, 7L, 8L, 16L, 24L, 32L, 64L, 255L));
    private final List<Double> reals = new ArrayList<>();
    private double scale = 1;

    /** Makes a term's literals, and their neighbours, likely. */
    void aimAt(Term term) {
        if (term.kind == Term.Kind.INTEGER) {
            integers.add(term.number);
        } else if (term.kind == Term.Kind.FLOAT) {
            reals.add(term.real);
        }
        for (Term operand : term.operands) {
            aimAt(operand);
        }
    }

    boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    long powerOfTwo(int bits) {
        return 1L << random.nextInt(bits);
    }

    /** Small numbers, those at which a size overflows or a shift leaves it, and any others. */
    long integer(int bits) {
        long value =
                switch (random.nextInt(6)) {
                    case 0, 1 -> integers.get(random.nextInt(integers.size())) + random.nextInt(-1, 2);
                    case 2 -> powerOfTwo(bits) - random.nextInt(2);
                    case 3 -> (1L << (bits - 1)) + random.nextInt(-2, 2);
                    case 4 -> random.nextLong() >>> random.nextInt(Long.SIZE);
                    default -> random.nextLong();
                };
        return (oneIn(5) ? -value : value) & Bits.mask(bits);
    }

    /** Zeros, denormals, the largest floats, infinities, NaN, and any others. */
    long anyFloat(int bits) {
        long infinity = Bits.ofFloat(Double.POSITIVE_INFINITY, bits);
        long sign = oneIn(2) ? 1L << (bits - 1) : 0;
        return switch (random.nextInt(8)) {
            case 0 -> special(bits);
            case 1 -> sign;
            case 2 -> sign | (oneIn(2) ? infinity - 1 : 1 + random.nextInt(3));
            case 3 -> sign | random.nextLong(infinity);
            case 4 -> Bits.ofFloat(random.nextDouble(-4, 4), bits);
            case 5 -> sign | Bits.ofFloat(PLAIN[random.nextInt(PLAIN.length)], bits);
            default -> ordinaryFloat(bits);
        };
    }

    long special(int bits) {
        return Bits.ofFloat(SPECIAL[random.nextInt(SPECIAL.length)], bits);
    }

    /** Chooses the magnitude of the ordinary floats that follow. */
    void rescale() {
        scale = oneIn(2) ? 1 : Math.scalb(1.0, random.nextInt(-10, 13));
    }

    /** They have few digits and one magnitude, so that their sums are exact and no comparison hangs on a rounding. */
    long ordinaryFloat(int bits) {
        double value = bits == Short.SIZE ? random.nextInt(-8, 9) / 2.0 : scale * random.nextInt(-64, 65) / 8;
        if (!reals.isEmpty() && oneIn(4)) {
            value = reals.get(random.nextInt(reals.size())) * random.nextInt(1, 5) / 2;
        }
        return Bits.ofFloat(oneIn(16) ? 0 : value, bits);
    }
}
