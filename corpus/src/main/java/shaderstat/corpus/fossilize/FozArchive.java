package shaderstat.corpus.fossilize;

import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.RecordedPipeline.Tag;
import shaderstat.ir.ShaderException;

/** The index of a Fossilize database, whose entries may lie in many files. Of two with one name, the first counts. */
final class FozArchive {
    private final Map<Tag, Map<Long, FozEntry>> entries = new EnumMap<>(Tag.class);

    FozArchive() {
        for (Tag tag : Tag.values()) {
            entries.put(tag, new LinkedHashMap<>());
        }
    }

    void add(FozEntry entry) {
        table(entry.tag()).putIfAbsent(entry.hash(), entry);
    }

    private Map<Long, FozEntry> table(Tag tag) {
        return Objects.requireNonNull(entries.get(tag));
    }

    /** In the order of the files. */
    Collection<FozEntry> all(Tag tag) {
        return table(tag).values();
    }

    @Nullable
    FozEntry find(Tag tag, long hash) {
        return table(tag).get(hash);
    }

    FozEntry require(Tag tag, long hash) {
        FozEntry entry = find(tag, hash);
        if (entry == null) {
            throw ShaderException.invalid(FozEntry.describe(tag, hash) + " is not in the archive");
        }
        return entry;
    }
}
