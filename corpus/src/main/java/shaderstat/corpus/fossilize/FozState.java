package shaderstat.corpus.fossilize;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.RecordedPipeline;
import shaderstat.corpus.job.RecordedPipeline.Tag;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.SpirvModule;

/** Follows the hashes by which an archive's entries name each other. Only a driver needs this, so all of it is lazy. */
final class FozState {
    private static final int HASH_DIGITS = 16;
    private static final List<Tag> NAMED = List.of(
            Tag.SAMPLER,
            Tag.DESCRIPTOR_SET_LAYOUT,
            Tag.PIPELINE_LAYOUT,
            Tag.SHADER_MODULE,
            Tag.RENDER_PASS,
            Tag.GRAPHICS_PIPELINE,
            Tag.COMPUTE_PIPELINE,
            Tag.RAYTRACING_PIPELINE);

    private final FozArchive archive;
    private final Map<FozEntry, List<FozEntry>> references = Collections.synchronizedMap(new IdentityHashMap<>());
    private @Nullable Map<Long, FozEntry> applications;

    FozState(FozArchive archive) {
        this.archive = archive;
    }

    RecordedPipeline pipeline(FozEntry entry) {
        return new Pipeline(entry);
    }

    /** The entries that an entry names. Taking every quoted hash also covers extensions that are yet to come. */
    private List<FozEntry> references(FozEntry entry) {
        List<FozEntry> found = entry.tag() == Tag.SHADER_MODULE ? List.of() : references.get(entry);
        if (found == null) {
            found = new ArrayList<>();
            for (long hash : quotedHashes(entry)) {
                for (Tag tag : NAMED) {
                    FozEntry named = archive.find(tag, hash);
                    if (named != null) {
                        found.add(named);
                    }
                }
            }
            references.put(entry, found);
        }
        return found;
    }

    private List<Long> quotedHashes(FozEntry entry) {
        byte[] text;
        try {
            text = archive.payload(entry);
        } catch (ShaderException damaged) {
            return List.of();
        }
        List<Long> hashes = new ArrayList<>();
        for (int at = 1; at + HASH_DIGITS < text.length; at++) {
            if (text[at - 1] == '"' && text[at + HASH_DIGITS] == '"' && FozArchive.isHex(text, at, HASH_DIGITS)) {
                hashes.add(FozArchive.hex(text, at));
            }
        }
        return hashes;
    }

    private @Nullable FozEntry application(FozEntry pipeline) {
        Collection<FozEntry> all = archive.all(Tag.APPLICATION_INFO);
        FozEntry first = all.isEmpty() ? null : all.iterator().next();
        return all.size() > 1 ? applications().getOrDefault(pipeline.hash(), first) : first;
    }

    /** A merged archive has several applications; each link entry names one of them, and then an entry of its own. */
    private synchronized Map<Long, FozEntry> applications() {
        if (applications == null) {
            Map<Long, FozEntry> linked = new HashMap<>();
            for (FozEntry link : archive.all(Tag.APPLICATION_LINK)) {
                List<Long> hashes = quotedHashes(link);
                FozEntry application = hashes.size() == 2 ? archive.find(Tag.APPLICATION_INFO, hashes.get(0)) : null;
                if (application != null) {
                    linked.putIfAbsent(hashes.get(1), application);
                }
            }
            applications = linked;
        }
        return applications;
    }

    private final class Pipeline implements RecordedPipeline {
        private final FozEntry entry;

        Pipeline(FozEntry entry) {
            this.entry = entry;
        }

        @Override
        public Tag tag() {
            return entry.tag();
        }

        @Override
        public long hash() {
            return entry.hash();
        }

        @Override
        public byte[] json(Tag tag, long hash) {
            byte[] payload = archive.payload(archive.require(tag, hash));
            return Arrays.copyOf(payload, FozJson.jsonEnd(payload, 0));
        }

        @Override
        public SpirvModule module(long hash) {
            FozEntry module = archive.require(Tag.SHADER_MODULE, hash);
            return FozJson.module(module, archive.payload(module));
        }

        @Override
        public Optional<byte[]> applicationInfo() {
            FozEntry application = application(entry);
            return application == null ? Optional.empty() : Optional.of(json(application.tag(), application.hash()));
        }

        @Override
        public Fingerprint fingerprint() {
            Hasher hasher = new Hasher();
            FozEntry application = application(entry);
            if (application != null) {
                application.hashInto(hasher);
            }
            List<FozEntry> reached = new ArrayList<>(List.of(entry));
            Set<FozEntry> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            seen.add(entry);
            for (int i = 0; i < reached.size(); i++) {
                FozEntry next = reached.get(i);
                next.hashInto(hasher.put(next.tag().name()));
                for (FozEntry named : references(next)) {
                    if (seen.add(named)) {
                        reached.add(named);
                    }
                }
            }
            return hasher.finish();
        }
    }
}
