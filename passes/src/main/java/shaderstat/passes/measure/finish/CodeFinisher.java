package shaderstat.passes.measure.finish;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineEdge;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.MachineValue;
import shaderstat.passes.measure.machine.Timing;
import shaderstat.passes.measure.schedule.WindowScheduler;

/**
 * Runs through allocated code as a wave would, adding the waits and hints that it needs, and shows each instruction to
 * an observer with its cycles. What a loop leaves in flight at its back edge is not followed.
 */
public final class CodeFinisher {
    private static final List<Counter> COUNTERS = List.of(Counter.values());

    private final MachineProgram program;
    private final GpuModel gpu;
    private final Timing timing;
    private final CodeObserver observer;
    private final WaveClock clock;
    private final InFlight inFlight;
    private final @Nullable AluDelays delays;
    private final boolean clauses;
    private final boolean splitWaits;
    private final boolean transcendentalHazard;

    private MachineBlock block;
    private long blockStart;

    /** When the instruction before was done, so that a stall counts towards the one that follows it. */
    private long counted;

    /** {@code sharers} is how many of a workgroup's waves run on one SIMD. */
    public CodeFinisher(MachineProgram program, GpuModel gpu, Timing timing, int sharers, CodeObserver observer) {
        this.program = program;
        this.gpu = gpu;
        this.timing = timing;
        this.observer = observer;
        clock = new WaveClock(program.registerCount(), timing, sharers);
        inFlight = new InFlight(program.registerCount());
        delays = gpu.has(Feature.ALU_DELAYS) ? new AluDelays(program.registerCount(), timing) : null;
        clauses = gpu.has(Feature.CLAUSES);
        splitWaits = gpu.has(Feature.SPLIT_WAITS);
        transcendentalHazard = gpu.has(Feature.TRANSCENDENTAL_HAZARD);
        block = program.blocks().get(0);
    }

    public void finish() {
        new BranchCleanup(program.blocks(), timing).run();
        WindowScheduler scheduler = new WindowScheduler(program, timing);
        List<List<InFlight.Access>> left = new ArrayList<>();
        for (MachineBlock next : program.blocks()) {
            block = next;
            blockStart = clock.now();
            for (MachineEdge edge : block.in()) {
                if (!edge.leadsBack()) {
                    inFlight.enter(
                            left.get(edge.from().index()),
                            Math.min(1, edge.from().weight() / block.weight()),
                            edge.flow() != MachineEdge.Flow.WAVE);
                }
            }
            for (MachineEdge edge : block.in()) {
                if (!edge.leadsBack() && isLastSuccessor(edge.from())) {
                    left.set(edge.from().index(), List.of());
                }
            }
            scheduler.schedule(block);
            if (delays != null) {
                delays.startBlock();
            }
            for (int i = 0; i < block.size(); ) {
                i = finishRun(i);
            }
            left.add(inFlight.leave(cycle()));
        }
    }

    private boolean isLastSuccessor(MachineBlock predecessor) {
        for (MachineEdge edge : predecessor.out()) {
            if (edge.to().index() > block.index()) {
                return false;
            }
        }
        return true;
    }

    private int cycle() {
        return (int) (clock.now() - blockStart);
    }

    /** Finishes one instruction, or the accesses that are issued back to back from it. Returns where they end. */
    private int finishRun(int start) {
        MachineInstr first = block.get(start);
        int end = start + 1;
        while (end < block.size() && first.formsClauseWith(block.get(end)) && continuesClause(start, end)) {
            end++;
        }
        boolean skipsHelpers = first.has(MachineInstr.SKIPS_HELPERS);
        if (skipsHelpers && (start == 0 || !block.get(start - 1).has(MachineInstr.SKIPS_HELPERS))) {
            issueBare(InstrClass.SALU, "save_lanes", first);
            issueBare(InstrClass.SALU, "drop_helpers", first);
        }
        for (int i = start; i < end; i++) {
            awaitOperands(block.get(i), i > start);
            boolean announced = first.kind() == InstrClass.SMEM
                    || (first.kind() == InstrClass.VMEM && (first.isLoad() || delays != null));
            if (i == start && end > start + 1 && clauses && announced) {
                issueBare(InstrClass.OTHER, "clause", first);
            }
            issue(block.get(i), block.get(i));
        }
        if (skipsHelpers && (end == block.size() || !block.get(end).has(MachineInstr.SKIPS_HELPERS))) {
            issueBare(InstrClass.SALU, "restore_lanes", first);
        }
        return end;
    }

    private boolean continuesClause(int start, int next) {
        MachineInstr instr = block.get(next);
        if (instr.has(MachineInstr.SKIPS_HELPERS) != block.get(start).has(MachineInstr.SKIPS_HELPERS)) {
            return false;
        }
        for (int i = Math.max(start, next - Long.SIZE); i < next; i++) {
            for (MachineValue result : block.get(i).results()) {
                for (MachineValue operand : instr.operands()) {
                    if (operand.register() == result.register()) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private void awaitOperands(MachineInstr instr, boolean inClause) {
        if (inFlight.isEmpty()) {
            return;
        }
        InFlight.Access slowest = null;
        for (MachineValue operand : instr.operands()) {
            slowest = await(inFlight.writerOf(operand), slowest);
        }
        for (MachineValue result : instr.results()) {
            // Loads of one kind return in order, so one may overwrite another's result.
            InFlight.Access earlier = inFlight.writerOf(result);
            slowest = earlier != null && earlier.instr().kind() == instr.kind() && !inClause
                    ? slowest
                    : await(earlier, slowest);
        }
        if (instr.kind() == InstrClass.BARRIER || instr.kind() == InstrClass.END) {
            for (Counter counter : COUNTERS) {
                boolean ordered = counter != Counter.SCALAR_LOADS && counter != Counter.EXPORTS;
                InFlight.Access newest = inFlight.newest(counter);
                if (instr.kind() == InstrClass.END && newest != null) {
                    clock.waitUntil(blockStart + inFlight.await(newest).done());
                } else if (ordered
                        && newest != null
                        && (newest.instr().flags() & instr.flags() & ~MachineInstr.EFFECT) != 0) {
                    slowest = await(newest, slowest);
                }
            }
        }
        if (slowest != null) {
            issueWait(slowest);
        }
    }

    /** Returns the slowest access that the wait being put together covers. */
    private InFlight.@Nullable Access await(InFlight.@Nullable Access access, InFlight.@Nullable Access slowest) {
        if (access == null) {
            return slowest;
        }
        InFlight.Access last = inFlight.await(access);
        if (access.instr().kind() == InstrClass.PARAMETER_LOAD) {
            // The interpolation that reads it has a field for the wait.
            clock.waitUntil(blockStart + last.done());
            return slowest;
        }
        if (slowest != null && splitWaits && slowest.counter() != last.counter()) {
            issueWait(slowest);
            return last;
        }
        return slowest == null || last.done() > slowest.done() ? last : slowest;
    }

    private void issueWait(InFlight.Access access) {
        clock.waitUntil(blockStart + access.done());
        issueBare(InstrClass.WAIT, "wait", access.instr());
    }

    private void issueBare(InstrClass kind, String name, MachineInstr cause) {
        issue(MachineInstr.bare(kind, name, cause.origin()), cause);
    }

    private void issue(MachineInstr instr, MachineInstr cause) {
        if (delays != null) {
            if (transcendentalHazard && delays.needsHazardWait(instr)) {
                count(MachineInstr.bare(InstrClass.WAIT, "wait_alu", instr.origin()), cause);
            }
            if (delays.needsHint(instr)) {
                count(MachineInstr.bare(InstrClass.OTHER, "delay", instr.origin()), cause);
            }
        }
        count(instr, cause);
        if (instr.kind().isMemory() || instr.kind() == InstrClass.EXPORT) {
            inFlight.add(new InFlight.Access(instr, Counter.of(instr, gpu), cycle() + timing.memoryLatency(instr)));
        }
    }

    private void count(MachineInstr instr, MachineInstr cause) {
        clock.issue(instr);
        observer.visit(block, instr, cause, (clock.now() - counted) * block.weight());
        counted = clock.now();
    }
}
