package shaderstat.ir.interpret;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Space;
import shaderstat.ir.Stage;

/**
 * One run of all the invocations of a workgroup, or of a few in a stage that has none.
 *
 * <p>Each runs alone until it ends or comes to a barrier, a subgroup operation or a derivative. Then those that are
 * furthest behind meet and go on, so invocations reconverge as early as they can. Unlike lockstep, this order of memory
 * accesses does not depend on the shape of the control flow, and so even atomics give equal results before and after a
 * pass.
 */
public final class Workgroup {
    static final int QUAD = 4;

    /** The most that run in a stage without workgroups. */
    static final int MAX_QUADS = 4;

    private static final int DEFAULT_SUBGROUP = 32;
    private static final int MAX_INVOCATIONS = 4096;

    /** Each takes about 130 bytes. */
    private static final int MAX_WORDS = 1_000_000;

    /** Over all the invocations that wait at one time. Each takes nine bytes. */
    private static final long MAX_REGISTERS = 20_000_000;

    /**
     * The terms of a run.
     *
     * @param wrapping the spaces in which an offset plus a base wraps at 32 bits
     * @param quads how many groups of four invocations run in a stage that has no workgroups
     * @param strict whether to stop where an undefined value decides what happens next
     * @param loose whether a float that the source lets a compiler change counts as undefined
     */
    record Limits(Set<Space> wrapping, int quads, boolean strict, boolean loose, long stepsEach, long stepsInAll) {}

    final Program program;
    final Inputs inputs;
    final Limits limits;
    final Memory memory;
    final int size;
    final int subgroupSize;

    /** By step, whether any invocation has taken it. */
    final boolean[] reached;

    private final @Nullable Races races;
    private long steps;
    private long schedule;

    Workgroup(Program program, Inputs inputs, Limits limits, @Nullable Races races) {
        ShaderInfo info = program.info;
        this.program = program;
        this.inputs = inputs;
        this.limits = limits;
        memory = new Memory(inputs, races);
        this.races = races;
        reached = new boolean[program.steps.length];
        subgroupSize = info.subgroupSize() == 0 ? DEFAULT_SUBGROUP : info.subgroupSize();
        size = info.stage().hasWorkgroups()
                ? (int) info.workgroupSize()
                : info.stage() == Stage.TCS
                        ? Math.max(1, Math.min(info.outputVertices(), DEFAULT_SUBGROUP))
                        : QUAD * limits.quads();
    }

    /**
     * Runs a shader that has passed the verifier, and returns what it has written.
     *
     * @param wrapping the spaces in which an offset plus a base wraps at 32 bits
     * @param backwards whether the last invocation goes first
     * @throws Unjudged.Stop if the run has no result
     */
    public static Memory run(Shader shader, Inputs inputs, Set<Space> wrapping, long maxSteps, boolean backwards) {
        return new Workgroup(
                        new Program(shader),
                        inputs,
                        new Limits(wrapping, MAX_QUADS, true, false, maxSteps, maxSteps),
                        null)
                .run(backwards)
                .memory;
    }

    Workgroup run(boolean backwards) {
        if (program.info.workgroupSize() > MAX_INVOCATIONS || (long) size * program.slotCount > MAX_REGISTERS) {
            throw new Unjudged.Stop(Unjudged.TOO_LARGE);
        }
        List<Invocation> waiting = start(backwards);
        while (!waiting.isEmpty()) {
            Invocation last = Collections.min(waiting, Invocation::compareProgress);
            List<Invocation> met = waiting.stream()
                    .filter(other -> other.compareProgress(last) == 0)
                    .toList();
            ProgramStep.Action action = last.waitingAt().action();
            if (action.instr().op() == Op.BARRIER) {
                met.forEach(Invocation::recordMeeting);
                if (races != null && met.size() == waiting.size()) {
                    races.barrier();
                }
            } else {
                CrossLane.perform(this, action, met);
            }
            List<Invocation> ended = new ArrayList<>();
            for (Invocation invocation : met) {
                if (!advance(invocation)) {
                    ended.add(invocation);
                }
            }
            waiting.removeAll(Set.copyOf(ended));
        }
        return this;
    }

    private List<Invocation> start(boolean backwards) {
        List<Invocation> waiting = new ArrayList<>();
        Registers spare = null;
        for (int i = 0; i < size; i++) {
            Registers registers = spare == null ? new Registers(program, inputs, limits.loose()) : spare;
            Invocation invocation = new Invocation(this, backwards ? size - 1 - i : i, registers);
            if (!advance(invocation)) {
                spare = registers;
            } else if ((long) waiting.size() * registers.bits.length > MAX_REGISTERS) {
                throw new Unjudged.Stop(Unjudged.TOO_LARGE);
            } else {
                waiting.add(invocation);
                spare = null;
            }
        }
        return waiting;
    }

    private boolean advance(Invocation invocation) {
        requireWithinLimits(0);
        schedule = StableHashes.mix(schedule, invocation.lane);
        return invocation.advance();
    }

    void requireDefined(boolean undefined) {
        if (undefined && limits.strict()) {
            throw new Unjudged.Stop(Unjudged.UNDEFINED_CONTROL);
        }
    }

    /** Takes the steps of the invocation that asks. */
    void requireWithinLimits(long ownSteps) {
        if (ownSteps > limits.stepsEach() || steps > limits.stepsInAll()) {
            throw new Unjudged.Stop(Unjudged.ENDLESS);
        }
        if (memory.size() > MAX_WORDS) {
            throw new Unjudged.Stop(Unjudged.TOO_LARGE);
        }
    }

    void countStep() {
        steps++;
    }

    long steps() {
        return steps;
    }

    /** A hash of the order in which invocations took turns. */
    long schedule() {
        return schedule;
    }
}
