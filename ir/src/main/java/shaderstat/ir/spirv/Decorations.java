package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import shaderstat.ir.IntList;

/** The decorations of each id and each member of a structure, as linked lists in one array. */
public final class Decorations {
    /** The member number that stands for the id itself. */
    public static final int WHOLE = -1;

    /** The value of a decoration that is not there. */
    public static final int ABSENT = -1;

    private static final int MEMBER = 0;
    private static final int KIND = 1;
    private static final int VALUE = 2;
    private static final int NEXT = 3;

    private final int[] heads;
    private final IntList entries = new IntList();

    Decorations(SpirvModule module) {
        heads = new int[module.idBound()];
        // Position 0 ends a list.
        entries.add(0);
    }

    void add(int id, Instruction in) {
        int first = in.opcode() == SpvOpMemberDecorate ? 2 : 1;
        int value = in.count() > first + 1 ? in.operand(first + 1) : 0;
        add(id, first == 2 ? in.operand(1) : WHOLE, in.operand(first), value);
    }

    void inherit(int group, int id, int member) {
        for (int at = heads[group]; at != 0 && id != group; at = entries.get(at + NEXT)) {
            int kind = entries.get(at + KIND);
            if (!has(id, member, kind)) {
                add(id, member, kind, entries.get(at + VALUE));
            }
        }
    }

    private void add(int id, int member, int kind, int value) {
        int at = entries.size();
        entries.add(member);
        entries.add(kind);
        entries.add(value);
        entries.add(heads[id]);
        heads[id] = at;
    }

    /** The first operand of the decoration, 0 if it has none, or {@link #ABSENT}. */
    public int value(int id, int member, int kind) {
        for (int at = hasAny(id) ? heads[id] : 0; at != 0; at = entries.get(at + NEXT)) {
            if (entries.get(at + KIND) == kind && entries.get(at + MEMBER) == member) {
                return entries.get(at + VALUE);
            }
        }
        return ABSENT;
    }

    public int value(int id, int kind) {
        return value(id, WHOLE, kind);
    }

    public boolean has(int id, int member, int kind) {
        return value(id, member, kind) != ABSENT;
    }

    public boolean has(int id, int kind) {
        return has(id, WHOLE, kind);
    }

    boolean hasAny(int id) {
        return id > 0 && id < heads.length && heads[id] != 0;
    }

    /** What is said of an id itself, then of each of its first {@code members} members, found in one walk. */
    Traits[] traits(int id, int members) {
        Traits[] traits = new Traits[members + 1];
        for (int i = 0; i <= members; i++) {
            traits[i] = new Traits();
        }
        for (int at = heads[id]; at != 0; at = entries.get(at + NEXT)) {
            int member = entries.get(at + MEMBER);
            if (member >= WHOLE && member < members) {
                traits[member + 1].apply(entries.get(at + KIND), entries.get(at + VALUE));
            }
        }
        return traits;
    }
}
