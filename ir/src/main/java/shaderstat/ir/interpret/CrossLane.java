package shaderstat.ir.interpret;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Bits;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/** One subgroup operation or derivative, among the invocations of a subgroup that have met at it. */
final class CrossLane {
    private record Value(long bits, boolean undefined) {}

    private final Instr instr;
    private final Inputs inputs;

    /** By lane of the subgroup, the first operand; null for a lane that is not there. */
    private final @Nullable Value[] operands;

    private CrossLane(Workgroup group, ProgramStep.Action action) {
        this.instr = action.instr();
        this.inputs = group.inputs;
        this.operands = new Value[Math.max(group.subgroupSize, 4)];
    }

    /** Whether invocations wait for each other at such an instruction. */
    static boolean meets(Op op) {
        return switch (op) {
            case BARRIER, DDX, DDY, ELECT, VOTE_ALL, VOTE_ANY, BALLOT, READ_FIRST, READ_LANE, SHUFFLE -> true;
            case REDUCE, INCLUSIVE_SCAN, EXCLUSIVE_SCAN -> true;
            default -> false;
        };
    }

    static void perform(Workgroup group, ProgramStep.Action action, List<Invocation> met) {
        int width = group.subgroupSize;
        int[] args = action.args();
        CrossLane[] subgroups = new CrossLane[(group.size + width - 1) / width];
        for (int i = 0; i < subgroups.length; i++) {
            subgroups[i] = new CrossLane(group, action);
        }
        for (Invocation invocation : met) {
            subgroups[invocation.lane / width].operands[invocation.lane % width] = operand(invocation, args, 0);
        }
        for (Invocation invocation : met) {
            Value result =
                    subgroups[invocation.lane / width].result(invocation.lane % width, operand(invocation, args, 1));
            invocation.registers.set(action.results()[0].register(), result.bits(), result.undefined());
        }
    }

    private static Value operand(Invocation invocation, int[] args, int index) {
        Registers registers = invocation.registers;
        return index < args.length
                ? new Value(registers.bits[args[index]], registers.undefined[args[index]])
                : new Value(0, false);
    }

    private Value result(int lane, Value index) {
        return switch (instr.op()) {
            case DDX -> derivative(lane, 1);
            case DDY -> derivative(lane, 2);
            case ELECT -> new Value(lane == firstLane() ? 1 : 0, false);
            case VOTE_ALL -> combine(Op.IAND, 0, operands.length);
            case VOTE_ANY -> combine(Op.IOR, 0, operands.length);
            case BALLOT -> ballot();
            case READ_FIRST -> read(firstLane());
            case READ_LANE, SHUFFLE ->
                new Value(read(index.bits()).bits(), read(index.bits()).undefined() || index.undefined());
            case INCLUSIVE_SCAN -> combine(instr.combiner(), 0, lane + 1);
            case EXCLUSIVE_SCAN -> combine(instr.combiner(), 0, lane);
            default -> reduce(lane);
        };
    }

    private int firstLane() {
        int lane = 0;
        while (operands[lane] == null) {
            lane++;
        }
        return lane;
    }

    private Value read(long lane) {
        Value value = lane < operands.length ? operands[(int) lane] : null;
        return value == null ? new Value(inputs.noise(lane, instr.bits()), true) : value;
    }

    /** The axis is the bit of a lane's number that tells the neighbours in that direction apart */
    private Value derivative(int lane, int axis) {
        int from = lane & ~(instr.imm() == 1 ? axis : 3);
        Value low = read(from);
        Value high = read(from | axis);
        return apply(Op.FADD, high, apply(Op.FNEG, low, low));
    }

    private Value ballot() {
        long mask = 0;
        boolean undefined = false;
        for (int lane = 0; lane < Math.min(operands.length, Long.SIZE); lane++) {
            Value value = operands[lane];
            mask |= value == null ? 0 : value.bits() << lane;
            undefined |= value != null && value.undefined();
        }
        return new Value(mask & Bits.mask(instr.bits()), undefined);
    }

    private Value reduce(int lane) {
        int cluster = instr.imm() <= 0 || instr.imm() > operands.length ? operands.length : (int) instr.imm();
        int start = lane - lane % cluster;
        return combine(instr.combiner(), start, Math.min(start + cluster, operands.length));
    }

    private Value combine(Op combiner, int start, int end) {
        Value total = null;
        for (int lane = start; lane < end; lane++) {
            Value value = operands[lane];
            if (value != null) {
                total = total == null ? value : apply(combiner, total, value);
            }
        }
        return total == null ? new Value(identity(combiner, instr.bits()), false) : total;
    }

    private Value apply(Op op, Value a, Value b) {
        return new Value(
                op.evaluate(instr.bits(), instr.bits(), a.bits(), b.bits(), 0), a.undefined() || b.undefined());
    }

    private static long identity(Op combiner, int bits) {
        return switch (combiner) {
            case IMUL -> 1;
            case IAND, UMIN -> Bits.mask(bits);
            case IMIN -> Bits.mask(bits) >>> 1;
            case IMAX -> 1L << (bits - 1);
            case FMUL -> Bits.ofFloat(1, bits);
            case FMIN -> Bits.ofFloat(Double.POSITIVE_INFINITY, bits);
            case FMAX -> Bits.ofFloat(Double.NEGATIVE_INFINITY, bits);
            default -> 0;
        };
    }
}
