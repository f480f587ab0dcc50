package shaderstat.passes.measure.finish;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/** The accesses that have been issued and not yet waited for, oldest first. */
final class InFlight {
    /** An access, and the cycle of the current block at which it is complete. */
    record Access(MachineInstr instr, Counter counter, int done) {}

    /** The hardware's counters hold no more, so an access waits for the one this far before it. */
    private static final int CAPACITY = 63;

    private final List<Access> accesses = new ArrayList<>();

    /** By register: the load that is to write it. */
    private final @Nullable Access[] writers;

    InFlight(int registers) {
        writers = new Access[registers];
    }

    boolean isEmpty() {
        return accesses.isEmpty();
    }

    @Nullable
    Access writerOf(MachineValue value) {
        for (int register = value.register(); register < value.register() + value.size(); register++) {
            if (writers[register] != null) {
                return writers[register];
            }
        }
        return null;
    }

    void add(Access access) {
        accesses.add(access);
        mark(access, access);
        if (accesses.size() > 2 * CAPACITY) {
            mark(accesses.remove(0), null);
        }
    }

    private void mark(Access access, @Nullable Access writer) {
        for (MachineValue result : access.instr.results()) {
            for (int register = result.register(); register < result.register() + result.size(); register++) {
                writers[register] = writer;
            }
        }
    }

    /** Retires it with all that the same wait covers, and returns the one of them that is complete last. */
    Access await(Access awaited) {
        Access slowest = awaited;
        boolean covered = true;
        int kept = 0;
        for (int i = 0; i < accesses.size(); i++) {
            Access access = accesses.get(i);
            if (access.counter == awaited.counter && (covered || access.counter == Counter.SCALAR_LOADS)) {
                slowest = access.done > slowest.done ? access : slowest;
                mark(access, null);
            } else {
                accesses.set(kept++, access);
            }
            covered &= access.instr != awaited.instr;
        }
        while (accesses.size() > kept) {
            accesses.remove(accesses.size() - 1);
        }
        return slowest;
    }

    @Nullable
    Access newest(Counter counter) {
        for (int i = accesses.size() - 1; i >= 0; i--) {
            if (accesses.get(i).counter == counter) {
                return accesses.get(i);
            }
        }
        return null;
    }

    /** Empties it at the end of a block. What is returned counts its cycles from there. */
    List<Access> leave(int clock) {
        if (accesses.isEmpty()) {
            return List.of();
        }
        List<Access> left = new ArrayList<>(accesses.size());
        for (Access access : accesses) {
            mark(access, null);
            left.add(new Access(access.instr, access.counter, access.done - clock));
        }
        accesses.clear();
        return left;
    }

    /** Adds what a predecessor left. Only {@code share} of this block's runs come from there, and wait that long. */
    void enter(List<Access> left, double share, boolean withLanes) {
        boolean first = accesses.isEmpty();
        int known = -1;
        for (int i = 0; i < left.size(); i++) {
            Access access = left.get(i);
            if (!withLanes && access.instr.isLoad() && access.counter != Counter.SCALAR_LOADS) {
                continue;
            }
            Access arriving = new Access(access.instr, access.counter, (int) (access.done * share));
            known = first ? -1 : placeOf(access.instr, known + 1);
            if (known < 0) {
                add(arriving);
            } else if (arriving.done > accesses.get(known).done) {
                accesses.set(known, arriving);
                mark(arriving, arriving);
            }
        }
    }

    /** Predecessors mostly leave the same accesses in the same order, so the search starts at a guess. */
    private int placeOf(MachineInstr instr, int guess) {
        int size = accesses.size();
        for (int i = 0; i < size; i++) {
            int place = guess + i < size ? guess + i : guess + i - size;
            if (accesses.get(place).instr == instr) {
                return place;
            }
        }
        return -1;
    }
}
