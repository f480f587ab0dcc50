package shaderstat.passes.measure.registers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** Gets the operands that an instruction needs in consecutive VGPRs there: as they are defined, or else by copies. */
final class Tuples {
    private final RegisterFile vectors;
    private final Locations locations;
    private final Preferences preferences;
    private final Moves moves;
    private final Map<MachineInstr, Integer> plannedStarts = new HashMap<>();

    Tuples(RegisterFile vectors, Locations locations, Preferences preferences, Moves moves) {
        this.vectors = vectors;
        this.locations = locations;
        this.preferences = preferences;
        this.moves = moves;
    }

    /** In line with a member that has a register, or else at its place in a free run. */
    int placeFor(MachineValue value, MachineInstr reader) {
        int own = preferences.member(value);
        if (reader.has(MachineInstr.LOOSE_TUPLE)) {
            return placeIfIntact(own, reader);
        }
        int start = plannedStarts.getOrDefault(reader, RegisterFile.NOT_FOUND);
        for (int i = reader.tupleLength() - 1; i >= 0; i--) {
            MachineValue member = locations.of(member(reader, i));
            if (i != own && member.register() >= i && preferences.tuple(member) == reader) {
                start = member.register() - i;
            }
        }
        if (start == RegisterFile.NOT_FOUND
                || !vectors.fits(start, reader.tupleLength())
                || !vectors.isFree(start + own, 1)) {
            start = vectors.find(reader.tupleLength(), false);
        }
        plannedStarts.put(reader, start);
        return start == RegisterFile.NOT_FOUND ? start : start + own;
    }

    /** Members that need not lie side by side are lined up only for as long as all of them still can be. */
    private int placeIfIntact(int own, MachineInstr reader) {
        int length = reader.tupleLength();
        int start = plannedStarts.getOrDefault(reader, RegisterFile.NOT_FOUND);
        for (int i = 0; i < length; i++) {
            int register = locations.of(member(reader, i)).register();
            if (register == MachineValue.NO_REGISTER) {
                continue;
            }
            if (register < i || (start != RegisterFile.NOT_FOUND && register - i != start)) {
                return RegisterFile.NOT_FOUND;
            }
            start = register - i;
        }
        start = start == RegisterFile.NOT_FOUND ? vectors.find(length, false) : start;
        boolean intact = vectors.fits(start, length) && vectors.isFree(start + own, 1);
        boolean behindPlaced = false;
        for (int i = 0; intact && i < length; i++) {
            boolean placed = locations.of(member(reader, i)).register() != MachineValue.NO_REGISTER;
            intact = placed || !behindPlaced || vectors.isFree(start + i, 1);
            behindPlaced |= placed;
        }
        if (!intact) {
            return RegisterFile.NOT_FOUND;
        }
        plannedStarts.put(reader, start);
        return start + own;
    }

    /** To be called once the operands that die have given up their registers. */
    void gather(MachineInstr instr, MachineBlock block) {
        if (staying(instr, member(instr, 0).register()) == instr.tupleLength()) {
            return;
        }
        int start = chooseStart(instr);
        List<Moves.Move> copies = new ArrayList<>();
        vectors.reserve(start, instr.tupleLength());
        for (int i = 0; i < instr.tupleLength(); i++) {
            MachineValue member = member(instr, i);
            if (member.register() != start + i) {
                locations.clear(vectors, start + i, 1);
                MachineValue copy = member.at(start + i, false);
                copies.add(new Moves.Move(copy, member));
                instr.operands()[instr.tupleStart() + i] = copy;
                vectors.take(copy);
                vectors.release(copy);
            }
        }
        moves.copyAll(copies, instr.origin(), block::add);
    }

    private static MachineValue member(MachineInstr instr, int index) {
        return instr.operands()[instr.tupleStart() + index];
    }

    /** Around a member that can stay, else in free registers, else where the fewest others must leave. */
    private int chooseStart(MachineInstr instr) {
        int length = instr.tupleLength();
        int best = RegisterFile.NOT_FOUND;
        int fewest = length;
        for (int i = 0; i < length; i++) {
            int start = member(instr, i).register() - i;
            if (copiesAt(instr, start) < fewest) {
                best = start;
                fewest = copiesAt(instr, start);
            }
        }
        best = best != RegisterFile.NOT_FOUND ? best : vectors.find(length, true);
        if (best != RegisterFile.NOT_FOUND) {
            return best;
        }
        fewest = Integer.MAX_VALUE;
        for (int start = vectors.first(); start < vectors.end(); start++) {
            if (copiesAt(instr, start) < fewest) {
                best = start;
                fewest = copiesAt(instr, start);
            }
        }
        return best != RegisterFile.NOT_FOUND ? best : locations.room(vectors, length, true);
    }

    private int copiesAt(MachineInstr instr, int start) {
        int length = instr.tupleLength();
        if (!vectors.fits(start, length)) {
            return Integer.MAX_VALUE;
        }
        MachineValue[] operands = instr.operands();
        for (int i = 0; i < operands.length; i++) {
            boolean member = i >= instr.tupleStart() && i < instr.tupleStart() + length;
            if (!member && operands[i].register() >= start && operands[i].register() < start + length) {
                return Integer.MAX_VALUE;
            }
        }
        int copies = 0;
        for (int i = 0; i < length; i++) {
            copies += member(instr, i).register() == start + i ? 0 : vectors.holder(start + i) == null ? 1 : 2;
        }
        return copies;
    }

    private static int staying(MachineInstr instr, int start) {
        int staying = 0;
        for (int i = 0; i < instr.tupleLength(); i++) {
            staying += member(instr, i).register() == start + i ? 1 : 0;
        }
        return staying;
    }
}
