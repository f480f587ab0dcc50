package shaderstat.passes.unroll;

import java.util.List;
import shaderstat.passes.Option;

/** The thresholds of unrolling. The defaults are RADV's. */
final class UnrollOptions {
    private static final int MOST_ITERATIONS = 65_535;

    static final Option.Limit MAX_ITERATIONS = new Option.Limit(
            "unroll.max-iterations",
            32,
            0,
            MOST_ITERATIONS,
            "The most trips to unroll; 26 times it bounds cost x trips");

    static final Option.Limit AGGRESSIVE_ITERATIONS = new Option.Limit(
            "unroll.aggressive-iterations",
            128,
            0,
            MOST_ITERATIONS,
            "Takes the place of max-iterations where unrolling hides load latency or removes every if; 0 for never");

    static final Option.Flag AGGRESSIVE_WHEN_FLAT = new Option.Flag(
            "unroll.aggressive-when-flat", true, "Whether removing every if is ground for the aggressive limit");

    static final Option.Limit FP64_ITERATIONS = new Option.Limit(
            "unroll.fp64-iterations",
            0,
            0,
            MOST_ITERATIONS,
            "Takes the place of max-iterations in loops with software fp64; 0 for never");

    /** NIR's rule is one trip, but RADV first turns a {@code for} loop into a do-while, which goes round once less. */
    static final Option.Flag TWO_TRIP_NESTS = new Option.Flag(
            "unroll.two-trip-nests", true, "Whether a for loop of two trips is unrolled although it contains a loop");

    static final Option.Limit MAX_GROWTH = new Option.Limit(
            "unroll.max-growth",
            250_000,
            0,
            1_000_000,
            "The most IR instructions that unrolling may add to a shader, whatever the hints");

    enum Costing {
        DELAYED,
        EARLY
    }

    static final Option.Choice<Costing> COSTING = new Option.Choice<>(
            "unroll.costing",
            List.of(Costing.values()),
            "Whether a loop is costed after its analysis, so that what will fold is free, or before it");

    static final Option.Choice<SizeRule> SIZE = new Option.Choice<>(
            "unroll.size",
            List.of(SizeRule.values()),
            "What measures a loop: instr_cost, its top-level statements or all its assignments and expressions");

    static final List<Option> ALL = List.of(
            MAX_ITERATIONS,
            AGGRESSIVE_ITERATIONS,
            AGGRESSIVE_WHEN_FLAT,
            FP64_ITERATIONS,
            TWO_TRIP_NESTS,
            MAX_GROWTH,
            COSTING,
            SIZE);

    private UnrollOptions() {}
}
