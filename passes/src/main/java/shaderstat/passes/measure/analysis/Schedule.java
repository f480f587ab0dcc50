package shaderstat.passes.measure.analysis;

import java.util.Arrays;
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
    private final int[] order;

    private int length;

    /** While entries are placed, from the last to the first: the latest that has stayed, or 0 after a constant. */
    private int following;

    /** By entry: its step. */
    private final int[] steps;

    private final Listing listing;
    private final Unit[] units;
    private final AccessGroups groups;
    private final HelperLanes helpers;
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
    private final int[] loopDepths;

    private final int[] blockStarts;

    public Schedule(
            Listing listing,
            Placement placement,
            AccessGroups groups,
            HelperLanes helpers,
            boolean vertex,
            boolean sinks) {
        this.helpers = helpers;
        this.vertex = vertex;
        this.sinks = sinks;
        this.listing = listing;
        this.groups = groups;
        units = placement.units;
        int size = listing.size();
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

    public int length() {
        return length;
    }

    public int entry(int step) {
        return order[step];
    }

    public int step(int entry) {
        return steps[entry];
    }

    public void arrange() {
        findBlocks();
        for (int entry = listing.size() - 1; entry >= 0; entry--) {
            if (firstUses[entry] != 0 || listing.op(entry).hasEffect()) {
                place(entry);
            }
        }
        for (int entry = 0; entry < listing.size(); entry++) {
            emitSunk(entry);
            if (stays[entry]) {
                emit(entry);
            }
        }
    }

    /** Moves the marked entries to the front, and keeps the order within both parts. */
    void raise(boolean[] early) {
        int[] before = Arrays.copyOf(order, length);
        length = 0;
        for (int part = 0; part < 2; part++) {
            for (int entry : before) {
                if ((entry == Listing.ENTRY || (entry < early.length && early[entry])) == (part == 0)) {
                    emit(entry);
                }
            }
        }
    }

    /** A condition comes last, so that nothing overwrites the condition bit on the way to its reader. */
    private void emitSunk(int anchor) {
        int waiting = 0;
        for (int moved = sunk[anchor]; moved != 0; moved = nextSunk[moved]) {
            if (waiting != 0 && (reads(moved, waiting) || isComparison(moved))) {
                emit(waiting);
                waiting = 0;
            }
            if (isComparison(moved)) {
                waiting = moved;
            } else {
                emit(moved);
            }
        }
        if (waiting != 0) {
            emit(waiting);
        }
    }

    private boolean reads(int entry, int value) {
        for (int i = 0; i < listing.arity(entry); i++) {
            if (listing.operand(entry, i) == value) {
                return true;
            }
        }
        return false;
    }

    private boolean isComparison(int entry) {
        return listing.bits(entry) == 1 && listing.op(entry).isAlu() && listing.bits(listing.operand(entry, 0)) != 1;
    }

    private void findBlocks() {
        int start = 0;
        for (int entry = 0; entry < listing.size(); entry++) {
            EntryKind kind = listing.kind(entry);
            blockStarts[entry] = start;
            if (kind != EntryKind.INSTR) {
                loopDepths[entry] =
                        loopDepths[listing.region(entry)] + (kind == EntryKind.LOOP || kind == EntryKind.LATCH ? 1 : 0);
            }
            if (kind != EntryKind.INSTR || listing.op(entry) == Op.PHI) {
                start = entry + 1;
            }
        }
    }

    private void place(int entry) {
        if (listing.isFloating(entry)) {
            following = 0;
            return;
        }
        int leader = groups.leader(entry);
        if (leader != entry && listing.op(entry) != Op.STORE) {
            noteUse(leader, firstUses[entry]);
            noteUse(leader, lastUses[entry]);
            return;
        }
        // A store that joins a later one hands it its data.
        int anchor = leader != entry ? leader : anchorOf(entry);
        if (anchor == entry || isInPlace(entry, anchor)) {
            anchor = entry;
            following = entry;
            stays[entry] = true;
        } else {
            nextSunk[entry] = sunk[anchor];
            sunk[anchor] = entry;
        }
        int early = helpers.hoistedTo(entry);
        for (int i = 0; i < listing.arity(entry); i++) {
            noteUse(listing.operand(entry, i), early != 0 && helpers.isDerived(entry, i) ? early : anchor);
        }
    }

    /** Arithmetic that stands just before its user is left there, and so whatever else sinks to that user comes after it. */
    private boolean isInPlace(int entry, int anchor) {
        return anchor == following
                && sunk[anchor] == 0
                && listing.op(entry).isAlu()
                && listing.op(anchor).isAlu()
                && !isComparison(entry);
    }

    private void noteUse(int value, int position) {
        if (firstUses[value] == 0 || position < firstUses[value]) {
            firstUses[value] = position;
        }
        lastUses[value] = Math.max(lastUses[value], position);
    }

    /** The position before which the entry is emitted. */
    private int anchorOf(int entry) {
        Op op = listing.op(entry);
        if (listing.isFixedInput(entry)) {
            return vertex || !sinks ? Listing.ENTRY + 1 : latest(entry);
        }
        if (helpers.hoistedTo(entry) != 0 && listing.arity(entry) == 1) {
            return helpers.hoistedTo(entry);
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
        boolean readOnly = space == Space.BUFFER && listing.instr(entry).has(Instr.READ_ONLY);
        return readOnly ? Math.max(entry, blockStarts[latest(entry)]) : entry;
    }

    /** Whether sinking it cannot raise the pressure, or it is a comparison, whose result is best kept briefly. */
    private boolean isCheapToSink(int entry) {
        if (isComparison(entry)) {
            return true;
        }
        int variable = 0;
        for (int slot = listing.firstSlot(entry); slot < listing.endSlot(entry); slot++) {
            int operand = listing.operandAt(slot);
            if (!listing.isFloating(operand) && operand != variable) {
                if (variable != 0) {
                    return false;
                }
                variable = operand;
            }
        }
        return listing.bits(variable) <= listing.bits(entry);
    }

    /** The last position that comes before all uses on every path, and is in no further loop. */
    private int latest(int entry) {
        // An input starts from the top of the shader, where RADV loads them all.
        int origin = listing.isFixedInput(entry) ? Listing.ENTRY : entry;
        int depth = loopDepths[listing.region(origin)];
        int anchor = firstUses[entry];
        for (int climbed = 0; climbed < MAX_CLIMB && anchor > origin; climbed++) {
            int region = regionBefore(anchor);
            if (loopDepths[region] == depth && lastUses[entry] <= listing.closerOf(region)) {
                return anchor;
            }
            anchor = listing.owner(region);
        }
        return origin == entry ? entry : Listing.ENTRY + 1;
    }

    /** The region of the code just before a position. It differs from the entry's own at a marker that closes one. */
    private int regionBefore(int position) {
        int owner = listing.owner(position);
        return switch (listing.kind(position)) {
            case ELSE, LATCH -> owner;
            case END_IF, END_LOOP -> Math.max(owner, listing.middle(owner));
            default -> listing.region(position);
        };
    }

    private void emit(int entry) {
        steps[entry] = length;
        order[length++] = entry;
    }
}
