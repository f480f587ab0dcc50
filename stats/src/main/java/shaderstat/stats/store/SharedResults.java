package shaderstat.stats.store;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.store.ResultColumns.Stored;

/**
 * Halves the work of two threads that each load a run of one database, since two runs have most results in common. They
 * start from opposite ends, and each takes the batches that the other has fetched. Neither ever waits.
 */
public final class SharedResults {
    private final AtomicBoolean started = new AtomicBoolean();
    private final Map<Integer, Offer> offers = new ConcurrentHashMap<>();

    private record Offer(List<Stored> statistics, ResultBatch batch) {}

    boolean startsFromTheEnd() {
        return started.getAndSet(true);
    }

    void offer(int block, List<Stored> statistics, ResultBatch batch) {
        offers.put(block, new Offer(statistics, batch));
    }

    @Nullable
    ResultBatch take(int block, List<Stored> statistics) {
        Offer offer = offers.remove(block);
        if (offer == null || offer.statistics.size() != statistics.size()) {
            return null;
        }
        // By id, since a record's own equals is linked at run time, which a short process notices.
        for (int i = 0; i < statistics.size(); i++) {
            if (offer.statistics.get(i).id() != statistics.get(i).id()) {
                return null;
            }
        }
        return offer.batch;
    }
}
