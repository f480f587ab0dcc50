package shaderstat.passes.measure.registers;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shaderstat.passes.measure.machine.MachineValue;

/**
 * The VGPRs or the SGPRs at one point of the code: who holds each, and where to look for free ones.
 *
 * <p>As in ACO, single registers are handed out in rotation within a block, up to the bound that costs no wave. That
 * spares the later scheduler false dependencies, and is why a shader reports more registers than it ever has live.
 */
final class RegisterFile {
    static final int NOT_FOUND = -1;

    private final int first;
    private final boolean vector;
    private final @Nullable MachineValue[] holders;

    /** By register: the instruction for which it was last set aside. */
    private final int[] reservations;

    private int instruction = 1;
    private int bound;
    private int rotation;
    private int used;

    RegisterFile(int first, int size, int bound, boolean vector) {
        this.first = first;
        this.bound = Math.min(size, bound);
        this.vector = vector;
        holders = new MachineValue[size];
        reservations = new int[size];
    }

    /** How many registers have been touched, counting from the first. */
    int used() {
        return used;
    }

    int first() {
        return first;
    }

    int end() {
        return first + bound;
    }

    /** Returns false if the whole file is already in use. */
    boolean grow() {
        int before = bound;
        bound = Math.min(holders.length, bound + 1);
        return bound > before;
    }

    void startBlock() {
        Arrays.fill(holders, 0, used, null);
    }

    void restartRotation() {
        rotation = 0;
    }

    /** Ends the reservations of the instruction before. */
    void startInstruction() {
        instruction++;
    }

    /** Keeps a value's registers from the copies that are made for this instruction, even once they are free. */
    void reserve(int register, int size) {
        for (int i = register - first; i < register - first + size; i++) {
            reservations[i] = instruction;
        }
    }

    boolean isReserved(int register) {
        return reservations[register - first] == instruction;
    }

    @Nullable
    MachineValue holder(int register) {
        return holders[register - first];
    }

    void take(MachineValue value) {
        int start = value.register() - first;
        for (int i = start; i < start + value.size(); i++) {
            holders[i] = value;
        }
        used = Math.max(used, start + value.size());
    }

    void release(MachineValue value) {
        int start = value.register() - first;
        for (int i = start; i < start + value.size(); i++) {
            if (holders[i] == value) {
                holders[i] = null;
            }
        }
    }

    /** SGPR pairs are even, and longer runs start at a multiple of four. */
    int alignment(int size) {
        return vector || size == 1 ? 1 : size == 2 ? 2 : 4;
    }

    boolean fits(int register, int size) {
        int start = register - first;
        return start >= 0 && start + size <= bound && (start & (alignment(size) - 1)) == 0;
    }

    boolean isFree(int register, int size) {
        return fits(register, size) && isFree(register - first, size, false);
    }

    private boolean isFree(int start, int size, boolean forCopy) {
        for (int i = start; i < start + size; i++) {
            if (holders[i] != null || (forCopy && reservations[i] == instruction)) {
                return false;
            }
        }
        return true;
    }

    /** A run is aligned to its own size if it can be, which keeps the gaps between runs usable. */
    int find(int size, boolean forCopy) {
        int least = alignment(size);
        for (int step = Math.max(least, Integer.lowestOneBit(size)); step >= Math.max(2, least); step /= 2) {
            int found = scan(0, size, step, forCopy);
            if (found != NOT_FOUND) {
                return first + found;
            }
        }
        if (least > 1) {
            return NOT_FOUND;
        }
        int found = scan(rotation, size, 1, forCopy);
        if (found == NOT_FOUND) {
            found = scan(0, size, 1, forCopy);
        }
        if (found == NOT_FOUND) {
            return NOT_FOUND;
        }
        rotation = found + size < bound ? found + size : rotation;
        return first + found;
    }

    private int scan(int from, int size, int step, boolean forCopy) {
        for (int start = from; start + size <= bound; start += step) {
            if (holders[start] == null && isFree(start, size, forCopy)) {
                return start;
            }
        }
        return NOT_FOUND;
    }

    /** How many registers a copy could go to. */
    int roomForCopies() {
        int room = 0;
        for (int i = 0; i < bound; i++) {
            room += holders[i] == null && reservations[i] != instruction ? 1 : 0;
        }
        return room;
    }
}
