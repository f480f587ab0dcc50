package shaderstat.passes.measure.registers;

import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Origin;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.MachineValue;

/**
 * Where each value is at the point that allocation has reached. It makes room when there is none: by moving values
 * aside, then by giving up a wave, and at last by spilling those that are read latest.
 */
final class Locations {
    private final RegisterFile vectors;
    private final RegisterFile scalars;
    private final Moves moves;
    private final NextUses nextUses;
    private final @Nullable MachineValue[] current;
    private final BitSet spilled = new BitSet();
    private int spilledVgprs;
    private int spilledSgprs;

    private MachineBlock block;
    private Origin origin = Origin.UNKNOWN;
    private int position;

    Locations(MachineProgram program, RegisterFile vectors, RegisterFile scalars, Moves moves) {
        this.vectors = vectors;
        this.scalars = scalars;
        this.moves = moves;
        nextUses = new NextUses(program);
        current = new MachineValue[program.valueCount()];
        block = program.blocks().get(0);
    }

    int spilledVgprs() {
        return spilledVgprs;
    }

    int spilledSgprs() {
        return spilledSgprs;
    }

    RegisterFile fileOf(MachineValue value) {
        return value.isVector() ? vectors : scalars;
    }

    void startBlock(MachineBlock next) {
        block = next;
        position = 0;
        vectors.startBlock();
        scalars.startBlock();
        startInstruction(Origin.UNKNOWN, 0);
    }

    void startInstruction(Origin of, int index) {
        origin = of;
        position = index;
        vectors.startInstruction();
        scalars.startInstruction();
    }

    /** The value as it is now, which is in no register if it has been spilled or is not yet defined. */
    MachineValue of(MachineValue value) {
        MachineValue known = current[value.id()];
        return known == null ? value : known;
    }

    void put(MachineValue value) {
        current[value.id()] = value;
        if (value.register() != MachineValue.NO_REGISTER) {
            fileOf(value).take(value);
        }
    }

    /** Reloads it if need be. */
    MachineValue inRegister(MachineValue value) {
        MachineValue now = of(value);
        if (now.register() != MachineValue.NO_REGISTER) {
            return now;
        }
        MachineValue loaded = now.at(room(fileOf(value), value.size(), true), true);
        block.add(moves.reload(loaded, origin));
        put(loaded);
        return loaded;
    }

    /** Free registers for a result, or for a copy that is made before the instruction reads its operands. */
    int room(RegisterFile file, int size, boolean forCopy) {
        while (true) {
            int found = file.find(size, forCopy);
            if (found != RegisterFile.NOT_FOUND) {
                return found;
            }
            int window = cheapestWindow(file, size, forCopy);
            if (window != RegisterFile.NOT_FOUND && file.roomForCopies() >= needs(file, window, size)) {
                clear(file, window, size);
                return window;
            }
            if (!file.grow() && !spillOne(file)) {
                // The instruction alone needs more than the chip has. Its registers overlap, and the count stands.
                return file.first();
            }
        }
    }

    /** The registers that clearing a window takes from those which copies may go to. */
    private static int needs(RegisterFile file, int window, int size) {
        int needed = 0;
        for (int register = window; register < window + size; register++) {
            needed += file.holder(register) != null || !file.isReserved(register) ? 1 : 0;
        }
        return needed;
    }

    private static int cheapestWindow(RegisterFile file, int size, boolean forCopy) {
        int best = RegisterFile.NOT_FOUND;
        int fewest = Integer.MAX_VALUE;
        for (int start = file.first(); start + size <= file.end(); start += file.alignment(size)) {
            int moved = 0;
            for (int register = start; register < start + size && moved < fewest; register++) {
                MachineValue holder = file.holder(register);
                boolean blocked = file.isReserved(register) && (forCopy || holder != null);
                moved = blocked ? Integer.MAX_VALUE : holder == null ? moved : moved + holder.size();
            }
            if (moved < fewest) {
                best = start;
                fewest = moved;
            }
        }
        return best;
    }

    /** Moves whatever lies in a window elsewhere, or spills it. */
    void clear(RegisterFile file, int window, int size) {
        file.reserve(window, size);
        for (int register = window; register < window + size; register++) {
            MachineValue holder = file.holder(register);
            if (holder == null) {
                continue;
            }
            int home = file.find(holder.size(), true);
            while (home == RegisterFile.NOT_FOUND && file.grow()) {
                home = file.find(holder.size(), true);
            }
            if (home == RegisterFile.NOT_FOUND) {
                spill(holder);
            } else {
                MachineValue moved = holder.at(home, holder.isInMemory());
                block.add(moves.copy(moved, holder, origin));
                file.release(holder);
                put(moved);
            }
        }
    }

    private boolean spillOne(RegisterFile file) {
        MachineValue victim = null;
        long latest = -1;
        for (int register = file.first(); register < file.end(); register++) {
            MachineValue holder = file.holder(register);
            if (holder != null && !file.isReserved(register)) {
                long next = nextUses.after(holder, block, position);
                if (next > latest) {
                    latest = next;
                    victim = holder;
                }
            }
        }
        if (latest >= 0) {
            spill(Objects.requireNonNull(victim));
        }
        return latest >= 0;
    }

    private void spill(MachineValue value) {
        if (!value.isInMemory()) {
            block.add(moves.spill(value, value, origin));
        }
        fileOf(value).release(value);
        putInMemory(value);
    }

    /** Returns the value as it then is. */
    MachineValue putInMemory(MachineValue value) {
        if (!spilled.get(value.id())) {
            spilled.set(value.id());
            spilledVgprs += value.isVector() ? 1 : 0;
            spilledSgprs += value.isVector() ? 0 : value.size();
        }
        MachineValue stored = value.at(MachineValue.NO_REGISTER, true);
        put(stored);
        return stored;
    }

    /** To be called before any instruction is added, if there are more values than registers. */
    void prepareForSpills() {
        nextUses.collect();
    }
}
