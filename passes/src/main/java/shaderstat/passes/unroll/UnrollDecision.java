package shaderstat.passes.unroll;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Space;
import shaderstat.passes.PassContext;

/** The policy's verdict on one loop. */
sealed interface UnrollDecision {
    String describe(PassContext context);

    /** How the loop was measured, if it came to that. */
    default @Nullable WeighedLoop weight() {
        return null;
    }

    /** What the unrolled code looks like. */
    enum Kind {
        /** Straight copies. */
        SIMPLE("unrolled"),
        /** Each copy is nested in the test of an exit that could not be counted. */
        COMPLEX("unrolled into nested ifs"),
        /** As complex, with the loop kept innermost, in case the guess was too low. */
        PARTIAL("unrolled in part, keeping the loop"),
        /** The body, which never went round, stands alone. */
        WRAPPER("unwrapped");

        private final String outcome;

        Kind(String outcome) {
            this.outcome = outcome;
        }
    }

    /**
     * The loop is to be unrolled.
     *
     * @param growth the instructions that it adds, before anything folds
     * @param hinted whether the source's hint took it past the limits
     * @param forcedBy where the array lies that took it past the budget, if one did
     */
    record Unroll(
            Kind kind,
            long growth,
            @Nullable WeighedLoop weight,
            boolean hinted,
            @Nullable Space forcedBy) implements UnrollDecision {
        @Override
        public String describe(PassContext context) {
            if (weight == null) {
                return kind.outcome + ": its body ends in a break";
            }
            if (hinted) {
                return kind.outcome + ": the source has an Unroll hint; " + weight.describeProduct();
            }
            if (forcedBy != null) {
                String space = forcedBy.name().toLowerCase(Locale.ROOT).replace('_', ' ');
                return kind.outcome + ": forced by indexing an array in " + space + " storage; "
                        + weight.describeProduct();
            }
            return kind.outcome + ": " + weight.describe(context);
        }
    }

    /** It has too many trips, or they cost too much. */
    record OverLimit(WeighedLoop weight) implements UnrollDecision {
        @Override
        public String describe(PassContext context) {
            return "not unrolled: " + weight.describe(context);
        }
    }

    record OverGrowthBudget(WeighedLoop weight, long growth, long spent) implements UnrollDecision {
        @Override
        public String describe(PassContext context) {
            return "not unrolled: it would add " + growth + " instructions to the " + spent + " added so far, past "
                    + UnrollOptions.MAX_GROWTH.name() + " " + context.peek(UnrollOptions.MAX_GROWTH);
        }
    }

    /** No limit would let it through. */
    record Unsuitable(String why) implements UnrollDecision {
        @Override
        public String describe(PassContext context) {
            return "not unrolled: " + why;
        }
    }
}
