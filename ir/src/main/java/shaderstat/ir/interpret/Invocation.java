package shaderstat.ir.interpret;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One invocation's way through a program. */
final class Invocation {
    final int lane;
    final Registers registers;

    private final Workgroup group;
    private final Actions actions;

    /**
     * For each loop that it is in, the loop's step and the number of its iteration; then, while it waits, its own step.
     * In the order of these lists, an invocation never goes back.
     */
    private final int[] position;

    private ProgramStep.@Nullable Meet waitingAt;
    private int next;
    private long steps;

    Invocation(Workgroup group, int lane, Registers registers) {
        this.group = group;
        this.lane = lane;
        this.registers = registers;
        this.actions = new Actions(group, lane, registers);
        this.position = new int[2 * group.program.maxDepth() + 1];
        registers.reset(lane);
    }

    /** Runs until it must wait for others, and returns true, or until it ends. */
    boolean advance() {
        ProgramStep[] program = group.program.steps;
        boolean[] reached = group.reached;
        waitingAt = null;
        while (next < program.length && waitingAt == null) {
            reached[next] = true;
            steps++;
            group.countStep();
            ProgramStep step = program[next++];
            if (step instanceof ProgramStep.Alu alu) {
                registers.compute(alu);
            } else if (step instanceof ProgramStep.Action action) {
                next = actions.perform(action) ? next : program.length;
            } else {
                steer(step);
            }
        }
        return waitingAt != null;
    }

    private void steer(ProgramStep step) {
        if (step instanceof ProgramStep.Jump jump) {
            registers.move(jump.from(), jump.to());
            next = jump.target().index;
        } else if (step instanceof ProgramStep.Branch branch) {
            group.requireDefined(registers.undefined[branch.condition()]);
            next = registers.bits[branch.condition()] != 0 ? next : branch.otherwise().index;
        } else if (step instanceof ProgramStep.Iterate iterate) {
            position[2 * iterate.depth() + 1]++;
            group.requireWithinLimits(steps);
        } else if (step instanceof ProgramStep.Enter enter) {
            position[2 * enter.depth()] = next;
            position[2 * enter.depth() + 1] = 0;
        } else {
            waitingAt = (ProgramStep.Meet) step;
            position[2 * waitingAt.depth()] = next;
        }
    }

    ProgramStep.Meet waitingAt() {
        return Objects.requireNonNull(waitingAt);
    }

    /** Negative if this one waits at an earlier point of the run, and 0 if both wait at the same. */
    int compareProgress(Invocation other) {
        return Arrays.compare(
                position,
                0,
                2 * waitingAt().depth() + 1,
                other.position,
                0,
                2 * other.waitingAt().depth() + 1);
    }

    /** Notes the step that it waits at as an effect. */
    void recordMeeting() {
        actions.record(waitingAt().action());
    }
}
