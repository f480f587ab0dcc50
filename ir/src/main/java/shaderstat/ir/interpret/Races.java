package shaderstat.ir.interpret;

import java.util.HashMap;
import java.util.Map;

/** Notices when two invocations touch one word with no barrier between them, and either writes it. Atomics count. */
final class Races {
    /** What has happened to a word since the last barrier. */
    private record Touches(int lane, boolean shared, boolean written) {}

    private final Map<Long, Touches> words = new HashMap<>();
    private boolean found;

    void touch(long word, int lane, boolean writes) {
        Touches touches = words.merge(
                word,
                new Touches(lane, false, writes),
                (old, unused) -> new Touches(lane, old.shared() || old.lane() != lane, old.written() || writes));
        found |= touches.shared() && touches.written();
    }

    /** Every invocation that is still running has come to one barrier. */
    void barrier() {
        words.clear();
    }

    boolean found() {
        return found;
    }
}
