package shaderstat.ir.interpret;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Space;
import shaderstat.ir.interpret.Workgroup.Limits;

/**
 * What a shader does on several inputs. Another shader keeps its meaning if it leaves the same bits wherever this one
 * leaves defined ones.
 */
public final class Baseline {
    private static final List<ValueRange> VALUE_RANGES = List.of(
            ValueRange.SMALL,
            ValueRange.WILD,
            ValueRange.POSITIVE,
            ValueRange.LARGE,
            ValueRange.BINARY,
            ValueRange.SMALL,
            ValueRange.ZERO);

    /** So many runs are kept in any case. Later ones are kept only if they reach something new. */
    private static final int FIRST_RUNS = 4;

    /** Another try is made for each of this many instructions that no run has reached. */
    private static final int UNREACHED_PER_TRY = 32;

    private static final int MAX_TRIES = 100;
    private static final int CONTROLLED_RUNS = 4;

    /** Once it has a run to compare, a shader gets no more tries after this many steps. */
    private static final long ENOUGH_STEPS = 500_000;

    private static final long STEPS_EACH = 100_000;
    private static final long STEPS_IN_ALL = 2_000_000;

    /** For a last try at a shader whose loops are long by design. */
    private static final long PATIENT_STEPS = 24_000_000;

    /** A pass may make a run longer, by speculating both sides of a branch, but not by this much. */
    private static final int MAX_SLOWDOWN = 20;

    /** How another shader compares. */
    public sealed interface Outcome {
        /** It leaves the same results. */
        record Same() implements Outcome {}

        /** It does not, as the text says. */
        record Different(String how) implements Outcome {}

        /** There is no telling. */
        record Unknown(Unjudged why) implements Outcome {}
    }

    private final Program program;
    private final int instructions;
    private final boolean hasBarrier;
    private final List<Workgroup> runs = new ArrayList<>();
    private final BitSet reached = new BitSet();
    private Unjudged lastFailure = Unjudged.NO_EFFECT;
    private boolean hasEvidence;
    private long steps;

    private Baseline(Program program) {
        this.program = program;
        instructions = (int)
                Arrays.stream(program.steps).filter(Baseline::isInstruction).count();
        hasBarrier = hasStep(op -> op == Op.BARRIER || op == Op.MEMORY_BARRIER);
    }

    /**
     * Runs the shader on new inputs until they have reached all of it, or it has had its share of time.
     *
     * @param shader has passed the verifier, and does not change while this is in use
     * @param wrapping the spaces in which an offset plus a base wraps at 32 bits
     */
    public static Baseline of(Shader shader, Set<Space> wrapping, long seed) {
        Baseline baseline = new Baseline(new Program(shader));
        baseline.explore(wrapping, seed);
        return baseline;
    }

    /**
     * The same shader, with only those results defined that its float controls forbid any rule to change. Most of the
     * inputs have infinities, NaN and zeros of both signs.
     */
    public Baseline ofControlledFloats(Set<Space> wrapping, long seed) {
        Baseline baseline = new Baseline(program);
        for (int i = 0; i < CONTROLLED_RUNS && baseline.steps < ENOUGH_STEPS; i++) {
            Inputs inputs =
                    new Inputs(StableHashes.mix(seed, -1L - i), i == 0 ? ValueRange.SMALL : ValueRange.WILD, false);
            baseline.tryInputs(inputs, new Limits(wrapping, Workgroup.MAX_QUADS, true, true, STEPS_EACH, STEPS_IN_ALL));
        }
        return baseline;
    }

    private void explore(Set<Space> wrapping, long seed) {
        for (int i = 0; wantsTry(i); i++) {
            // One invocation that goes astray spoils a run, so the later ones have as few as derivatives allow.
            Limits limits = new Limits(
                    wrapping, i < FIRST_RUNS ? Workgroup.MAX_QUADS : 1, true, false, STEPS_EACH, STEPS_IN_ALL);
            ValueRange range = VALUE_RANGES.get(i % VALUE_RANGES.size());
            tryInputs(new Inputs(StableHashes.mix(seed, i), range, false), limits);
            if (hasBarrier && i == 0) {
                tryInputs(new Inputs(seed, ValueRange.POSITIVE, true), limits);
            }
        }
        for (ValueRange valueRange : List.of(ValueRange.POSITIVE, ValueRange.ZERO)) {
            if (!hasEvidence && lastFailure == Unjudged.ENDLESS) {
                tryInputs(
                        new Inputs(seed, valueRange, false),
                        new Limits(wrapping, 1, true, false, PATIENT_STEPS / 8, PATIENT_STEPS));
            }
        }
    }

    private boolean wantsTry(int tries) {
        int unreached = instructions - reachedCount();
        if (hasEvidence && (steps > ENOUGH_STEPS || (runs.size() >= FIRST_RUNS && unreached == 0))) {
            return false;
        }
        if (steps > ENOUGH_STEPS) {
            return tries < VALUE_RANGES.size();
        }
        return tries < MAX_TRIES && (!hasEvidence || tries < VALUE_RANGES.size() + unreached / UNREACHED_PER_TRY);
    }

    private void tryInputs(Inputs inputs, Limits limits) {
        Workgroup run = new Workgroup(program, inputs, limits, null);
        try {
            keep(run.run(false));
        } catch (Unjudged.Stop stop) {
            lastFailure = stop.why();
        }
        steps += run.steps();
    }

    private void keep(Workgroup run) {
        int reachedBefore = reachedCount();
        for (int step = 0; step < run.reached.length; step++) {
            if (run.reached[step] && isInstruction(program.steps[step])) {
                reached.set(step);
            }
        }
        if (runs.size() < FIRST_RUNS || reachedCount() > reachedBefore || !hasEvidence) {
            runs.add(run);
            hasEvidence |= run.memory.hasDefinedWord() || !hasStep(Memory::isEvidence);
        }
    }

    private boolean hasStep(Predicate<Op> test) {
        for (ProgramStep step : program.steps) {
            ProgramStep own = step instanceof ProgramStep.Meet meet ? meet.action() : step;
            if (own instanceof ProgramStep.Action action
                    && test.test(action.instr().op())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInstruction(ProgramStep step) {
        return step instanceof ProgramStep.Alu
                || step instanceof ProgramStep.Action
                || step instanceof ProgramStep.Meet;
    }

    /** The shader's instructions, less phis and extracts. */
    public int instructionCount() {
        return instructions;
    }

    /** Those of them that a compared run has executed. */
    public int reachedCount() {
        return reached.cardinality();
    }

    /** Runs another shader, which has passed the verifier, on the same inputs. */
    public Outcome compare(Shader other) {
        Program changed = new Program(other);
        Outcome outcome = hasEvidence ? new Outcome.Same() : new Outcome.Unknown(lastFailure);
        for (Workgroup run : runs) {
            try {
                Workgroup again = rerun(changed, run, null);
                Optional<String> difference = run.memory.difference(again.memory);
                if (difference.isPresent() && isDownToRace(run, again)) {
                    outcome = new Outcome.Unknown(Unjudged.RACE);
                } else if (difference.isPresent()) {
                    return new Outcome.Different(difference.get());
                }
            } catch (Unjudged.Stop stop) {
                if (stop.why() == Unjudged.ENDLESS) {
                    return new Outcome.Different("a loop no longer ends");
                }
                outcome = new Outcome.Unknown(stop.why());
            }
        }
        return outcome;
    }

    private static Workgroup rerun(Program which, Workgroup run, @Nullable Races races) {
        long limit = MAX_SLOWDOWN * (run.steps() + (long) run.size * which.steps.length);
        Limits limits = new Limits(run.limits.wrapping(), run.limits.quads(), false, false, limit, limit);
        return new Workgroup(which, run.inputs, limits, races).run(false);
    }

    /** A pass may drop an unused subgroup operation or swap the sides of a branch, and a race can see that. */
    private boolean isDownToRace(Workgroup run, Workgroup again) {
        Races races = new Races();
        rerun(program, run, races);
        return races.foundOutdatedValue() || (races.found() && again.schedule() != run.schedule());
    }
}
