package shaderstat.ir.interpret;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/** Notices when two invocations touch one word with no barrier between them, and either writes it. Atomics count. */
final class Races {
    /** What has happened to a word since the last barrier. */
    private static final class Touches {
        final BitSet lanes = new BitSet();

        /** Those that have touched it, and since then another has written it. */
        final BitSet outdated = new BitSet();

        boolean written;
    }

    private final Map<Long, Touches> words = new HashMap<>();
    private boolean found;
    private boolean rereadFound;

    void touch(long word, Memory.Place place, boolean writes) {
        Touches touches = words.computeIfAbsent(word, unused -> new Touches());
        Instr access = place.instr();
        rereadFound |= access.op() == Op.LOAD && !access.has(Instr.VOLATILE) && touches.outdated.get(place.lane());
        if (writes) {
            touches.outdated.or(touches.lanes);
            touches.written = true;
        }
        touches.outdated.clear(place.lane());
        touches.lanes.set(place.lane());
        found |= touches.written && touches.lanes.cardinality() > 1;
    }

    /** Every invocation that is still running has come to one barrier. */
    void barrier() {
        words.clear();
    }

    boolean found() {
        return found;
    }

    /** Whether a plain load found another's write in a word that its invocation knew. A pass may keep the old value. */
    boolean foundOutdatedValue() {
        return rereadFound;
    }
}
