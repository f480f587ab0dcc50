package shaderstat.corpus.fossilize;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import shaderstat.corpus.hash.Fingerprint;

/**
 * The entries that were unpacked last, of all archives. Most pipelines name the same few layouts and render passes, and
 * each module is wanted by its own stage and by its neighbours.
 */
final class RecentPayloads {
    private static final int MAX_BYTES = 24 << 20;

    /** The least recently used first. */
    private static final Map<Fingerprint, byte[]> KEPT = new LinkedHashMap<>(16, 0.75f, true);

    private static long keptBytes;

    private RecentPayloads() {}

    /** The bytes are shared, and must not be changed. */
    static byte[] get(Fingerprint entry, Supplier<byte[]> unpack) {
        byte[] payload;
        synchronized (KEPT) {
            payload = KEPT.get(entry);
        }
        if (payload == null) {
            payload = unpack.get();
            keep(entry, payload);
        }
        return payload;
    }

    private static void keep(Fingerprint entry, byte[] payload) {
        synchronized (KEPT) {
            keptBytes += KEPT.putIfAbsent(entry, payload) == null ? payload.length : 0;
            for (Iterator<byte[]> oldest = KEPT.values().iterator(); keptBytes > MAX_BYTES; oldest.remove()) {
                keptBytes -= oldest.next().length;
            }
        }
    }
}
