package shaderstat.harness.cache;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.harness.backend.Outcome;

/** Outcomes by target key and job. */
public final class OutcomeCache {
    private static final int BLOCK_BYTES = 1 << 20;

    private final CacheFile file;
    private final Map<Fingerprint, BlockWriter> unsaved = new HashMap<>();

    public OutcomeCache(CacheFile file) {
        this.file = file;
    }

    /** Passes on every outcome kept for the key. A job may have several, under different conditions. */
    public void read(Fingerprint targetKey, BiConsumer<Fingerprint, Outcome> entries) {
        file.read(targetKey, block -> new BlockReader(block).forEach(entries));
    }

    public synchronized void add(Fingerprint targetKey, Fingerprint job, Outcome outcome) {
        if (file.isEnabled() && outcome.isCacheable()) {
            BlockWriter block = unsaved.computeIfAbsent(targetKey, key -> new BlockWriter());
            block.add(job, outcome);
            if (block.size() > BLOCK_BYTES) {
                save();
            }
        }
    }

    /** From here on, what has been added survives a kill. */
    public synchronized void save() {
        for (Map.Entry<Fingerprint, BlockWriter> block : unsaved.entrySet()) {
            file.append(block.getKey(), block.getValue().toBytes());
        }
        unsaved.clear();
    }
}
