package shaderstat.stats.store;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.store.ResultColumns.Stored;

/**
 * The results that loads of one database have fetched, for the next to take, since runs have most of them in common. Two
 * threads that load at once start from opposite ends, and so halve the work.
 */
public final class SharedResults {
    private final AtomicBoolean started = new AtomicBoolean();
    private final Map<Integer, Offer> offers = new ConcurrentHashMap<>();

    private record Offer(List<Stored> statistics, ResultBatch batch) {}

    private @Nullable List<AppShaders> shaders;

    /** All that the database has. One load fetches them, and meanwhile the other core is free for the JIT. */
    synchronized List<AppShaders> shaders(Database database) throws SQLException {
        if (shaders == null) {
            shaders = AppShaders.fetch(database, "");
        }
        return shaders;
    }

    boolean startsFromTheEnd() {
        return started.getAndSet(true);
    }

    void offer(int block, List<Stored> statistics, ResultBatch batch) {
        offers.put(block, new Offer(statistics, batch));
    }

    @Nullable
    ResultBatch take(int block, List<Stored> statistics) {
        Offer offer = offers.get(block);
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
