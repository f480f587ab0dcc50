package shaderstat.passes.measure.registers;

import java.util.List;
import java.util.function.Consumer;
import shaderstat.ir.Origin;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.Literals;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** Makes the instructions that move values between registers, and to and from where they are spilled. */
final class Moves {
    /** One of several copies that take effect at once. */
    record Move(MachineValue to, MachineValue from) {}

    /** Spills go through one descriptor, which no value names. */
    private static final int SCRATCH_CLAUSE = -1;

    private final boolean wideCopies;

    Moves(GpuModel gpu) {
        wideCopies = gpu.has(Feature.WIDE_COPIES);
    }

    MachineInstr copy(MachineValue to, MachineValue from, Origin origin) {
        InstrClass kind = to.isVector() || from.isVector() ? InstrClass.VALU : InstrClass.SALU;
        return new MachineInstr(kind, "mov", origin, new MachineValue[] {to}, new MachineValue[] {from})
                .with(MachineInstr.DUAL_ISSUE)
                .addWords(Literals.isLiteral(from) ? 1 : 0);
    }

    /** A VGPR goes to scratch memory, and an SGPR to one lane of a VGPR. */
    MachineInstr spill(MachineValue value, MachineValue from, Origin origin) {
        return ofSpill(value, "spill", origin, MachineValue.NONE, new MachineValue[] {from});
    }

    MachineInstr reload(MachineValue value, Origin origin) {
        return ofSpill(value, "reload", origin, new MachineValue[] {value}, MachineValue.NONE);
    }

    private static MachineInstr ofSpill(
            MachineValue value, String name, Origin origin, MachineValue[] results, MachineValue[] operands) {
        return value.isVector()
                ? new MachineInstr(InstrClass.VMEM, name, origin, results, operands).inClause(SCRATCH_CLAUSE)
                : new MachineInstr(InstrClass.VALU, name, origin, results, operands).addWords(1);
    }

    /** Orders the copies so that none overwrites what another has yet to read. It empties the list. */
    void copyAll(List<Move> pending, Origin origin, Consumer<MachineInstr> out) {
        while (!pending.isEmpty()) {
            int ready = 0;
            while (ready < pending.size() && isStillRead(pending.get(ready), pending)) {
                ready++;
            }
            if (ready == pending.size()) {
                swap(pending, origin, out);
                continue;
            }
            Move move = pending.remove(ready);
            int partner = wideCopies ? partnerOf(move, pending) : -1;
            if (partner < 0) {
                out.accept(copy(move.to, move.from, origin));
            } else {
                Move other = pending.remove(partner);
                MachineValue[] results = {move.to, other.to};
                MachineValue[] operands = {move.from, other.from};
                out.accept(new MachineInstr(InstrClass.VALU_HALF, "mov64", origin, results, operands).addWords(1));
            }
        }
    }

    private static boolean isStillRead(Move move, List<Move> pending) {
        for (Move other : pending) {
            if (other.to != move.to && overlap(move.to, other.from)) {
                return true;
            }
        }
        return false;
    }

    private static boolean overlap(MachineValue one, MachineValue other) {
        return other.size() > 0
                && one.register() < other.register() + other.size()
                && other.register() < one.register() + one.size();
    }

    /** Only cycles are left. An exchange settles one copy, and leaves what it displaced where that copy's source was. */
    private static void swap(List<Move> pending, Origin origin, Consumer<MachineInstr> out) {
        Move move = pending.remove(pending.size() - 1);
        MachineValue displaced = move.to.at(move.from.register(), false);
        InstrClass kind = move.to.isVector() ? InstrClass.VALU : InstrClass.SALU;
        MachineValue[] both = {move.to, displaced};
        out.accept(new MachineInstr(kind, "swap", origin, both, both));
        for (int i = pending.size() - 1; i >= 0; i--) {
            Move other = pending.get(i);
            if (other.from.register() == move.to.register()) {
                pending.set(i, new Move(other.to, other.from.at(displaced.register(), false)));
                if (other.to.register() == displaced.register()) {
                    pending.remove(i);
                }
            }
        }
    }

    /** A copy that one 64-bit shift can make along with this one. */
    private static int partnerOf(Move move, List<Move> pending) {
        for (int i = 0; move.to.isVector() && i < pending.size(); i++) {
            Move other = pending.get(i);
            int distance = other.to.register() - move.to.register();
            if (other.to.isVector() && Math.abs(distance) == 1 && !isStillRead(other, pending)) {
                if (distance > 0 ? arePair(move.from, other.from) : arePair(other.from, move.from)) {
                    return i;
                }
            }
        }
        return -1;
    }

    private static boolean arePair(MachineValue low, MachineValue high) {
        if (low.bank() != high.bank()) {
            return false;
        }
        if (low.bank() == Bank.CONSTANT) {
            return Literals.isZero(high);
        }
        return high.register() == low.register() + 1 && (low.isVector() || low.register() % 2 == 0);
    }
}
