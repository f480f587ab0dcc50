package shaderstat.passes.unroll;

import shaderstat.passes.Option;
import shaderstat.passes.PassContext;

/**
 * A loop on the scales.
 *
 * @param size of one trip, by the rule
 * @param limit the iteration limit that applies to this loop
 */
record WeighedLoop(SizeRule rule, long size, long trips, Option limit) {
    /** The least limit under which both the trips and their total size pass. */
    long neededLimit() {
        if (trips > limit.max()) {
            return trips;
        }
        return Math.max(trips, (size * trips + rule.budgetPerIteration - 1) / rule.budgetPerIteration);
    }

    String describe(PassContext context) {
        long iterations = context.peek(limit);
        String setting = limit.name() + " " + iterations;
        if (trips > iterations) {
            return trips + " trips, past " + setting;
        }
        return describeProduct() + ", budget " + iterations * rule.budgetPerIteration + " (" + rule.budgetPerIteration
                + " x " + setting + ")";
    }

    String describeProduct() {
        return rule.label + " " + size + " x " + trips + (trips == 1 ? " trip = " : " trips = ") + size * trips;
    }
}
