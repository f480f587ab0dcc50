package shaderstat.passes.measure.analysis;

import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/**
 * The order in which the needed entries are selected.
 *
 * <p>As in RADV, whatever is cheaper to make late than to keep sinks to its first use, though never into a loop: inputs,
 * uniform loads, comparisons and arithmetic on a single variable. A vertex shader's inputs rise to the top instead, where
 * their latencies overlap.
 */
public final class Schedule {
    /** The constructs that a sinking value is led out of before it is left where it was. It keeps deep nests linear. */
    private static final int MAX_CLIMB = 64;

    /** The entries, by step. */
    public final int[] order;

    public int length;

    /** By entry: its step. */
    public final int[] steps;

    private final Listing listing;
    private final Unit[] units;
    private final AccessGroups groups;
    private final boolean vertex;
    private final boolean sinks;

    /** By entry: the positions before which its first and its last user stand; 0 if it has none. */
    private final int[] firstUses;

    private final int[] lastUses;

    /** By entry: the first of those that sink to just before it, and the next of those that sink to the same place. */
    private final int[] sunk;

    private final int[] nextSunk;
    private final boolean[] stays;

    /** By a region's opener: how many loops are around its contents. */
    public final int[] loopDepths;

    private final int[] blockStarts;

    public Schedule(Listing listing, Placement placement, AccessGroups groups, boolean vertex, boolean sinks) {
        this.vertex = vertex;
        this.sinks = sinks;
        this.listing = listing;
        this.groups = groups;
        units = placement.units;
        int size = listing.size;
        order = new int[size];
        steps = new int[size];
        firstUses = new int[size];
        lastUses = new int[size];
        sunk = new int[size];
        nextSunk = new int[size];
        stays = new boolean[size];
        loopDepths = new int[size];
        blockStarts = new int[size];
    }

    public void arrange() {
        findBlocks();
        for (int entry = listing.size - 1; entry >= 0; entry--) {
            if (firstUses[entry] != 0 || listing.ops[entry].hasEffect()) {
                place(entry);
            }
        }
        for (int entry = 0; entry < listing.size; entry++) {
            for (int moved = sunk[entry]; moved != 0; moved = nextSunk[moved]) {
                emit(moved);
            }
            if (stays[entry]) {
                emit(entry);
            }
        }
    }

    private void findBlocks() {
        int start = 0;
        for (int entry = 0; entry < listing.size; entry++) {
            EntryKind kind = listing.kinds[entry];
            blockStarts[entry] = start;
            if (kind != EntryKind.INSTR) {
                loopDepths[entry] = loopDepths[listing.regions[entry]]
                        + (kind == EntryKind.LOOP || kind == EntryKind.LATCH ? 1 : 0);
            }
            if (kind != EntryKind.INSTR || listing.ops[entry] == Op.PHI) {
                start = entry + 1;
            }
        }
    }

    private void place(int entry) {
        if (listing.isFloating(entry)) {
            return;
        }
        int leader = groups.leader(entry);
        if (leader != entry && listing.ops[entry] != Op.STORE) {
            noteUse(leader, firstUses[entry]);
            noteUse(leader, lastUses[entry]);
            return;
        }
        // A store that joins a later one hands it its data.
        int anchor = leader != entry ? leader : anchorOf(entry);
        if (anchor == entry) {
            stays[entry] = true;
        } else {
            nextSunk[entry] = sunk[anchor];
            sunk[anchor] = entry;
        }
        for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
            noteUse(listing.operands[slot], anchor);
        }
    }

    private void noteUse(int value, int position) {
        if (firstUses[value] == 0 || position < firstUses[value]) {
            firstUses[value] = position;
        }
        lastUses[value] = Math.max(lastUses[value], position);
    }

    /** The position before which the entry is emitted. */
    private int anchorOf(int entry) {
        Op op = listing.ops[entry];
        if (listing.isFixedInput(entry)) {
            return vertex || !sinks ? Listing.ENTRY + 1 : latest(entry);
        }
        if (!sinks || (op != Op.LOAD && !op.isAlu())) {
            return entry;
        }
        if (op != Op.LOAD) {
            return isCheapToSink(entry) ? latest(entry) : entry;
        }
        Space space = listing.space(entry);
        if (space == Space.UNIFORM || (space == Space.INPUT && !vertex && units[entry] != Unit.NONE)) {
            return latest(entry);
        }
        // A storage buffer is slow to read, so its load only moves to the top of the block that needs it.
        boolean readOnly = space == Space.BUFFER && listing.instrs[entry].has(Instr.READ_ONLY);
        return readOnly ? Math.max(entry, blockStarts[latest(entry)]) : entry;
    }

    /** Whether sinking it cannot raise the pressure, or it is a comparison, whose result is best kept briefly. */
    private boolean isCheapToSink(int entry) {
        if (listing.bits[entry] == 1 && listing.bits[listing.operand(entry, 0)] != 1) {
            return true;
        }
        int variable = 0;
        for (int slot = listing.from[entry]; slot < listing.to[entry]; slot++) {
            int operand = listing.operands[slot];
            if (!listing.isFloating(operand) && operand != variable) {
                if (variable != 0) {
                    return false;
                }
                variable = operand;
            }
        }
        return listing.bits[variable] <= listing.bits[entry];
    }

    /** The last position that comes before all uses on every path, and is in no further loop. */
    private int latest(int entry) {
        // An input starts from the top of the shader, where RADV loads them all.
        int origin = listing.isFixedInput(entry) ? Listing.ENTRY : entry;
        int depth = loopDepths[listing.regions[origin]];
        int anchor = firstUses[entry];
        for (int climbed = 0; climbed < MAX_CLIMB && anchor > origin; climbed++) {
            int region = regionBefore(anchor);
            if (loopDepths[region] == depth && lastUses[entry] <= listing.closerOf(region)) {
                return anchor;
            }
            anchor = listing.owners[region];
        }
        return origin == entry ? entry : Listing.ENTRY + 1;
    }

    /** The region of the code just before a position. It differs from the entry's own at a marker that closes one. */
    private int regionBefore(int position) {
        int owner = listing.owners[position];
        return switch (listing.kinds[position]) {
            case ELSE, LATCH -> owner;
            case END_IF, END_LOOP -> Math.max(owner, listing.middles[owner]);
            default -> listing.regions[position];
        };
    }

    private void emit(int entry) {
        steps[entry] = length;
        order[length++] = entry;
    }
}
