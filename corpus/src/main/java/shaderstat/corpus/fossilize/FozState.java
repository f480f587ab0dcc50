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
    private @Nullable Map<Long, Link> links;

    private record Link(FozEntry entry, FozEntry application) {}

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
            text = entry.payload();
        } catch (ShaderException damaged) {
            return List.of();
        }
        List<Long> hashes = new ArrayList<>();
        for (int at = 1; at + HASH_DIGITS < text.length; at++) {
            if (text[at - 1] == '"' && text[at + HASH_DIGITS] == '"' && FozFile.isHex(text, at, HASH_DIGITS)) {
                hashes.add(FozFile.hex(text, at));
            }
        }
        return hashes;
    }

    /** A merged archive has several applications. Without a link to one, a pipeline takes that of its own file. */
    private @Nullable FozEntry application(FozEntry pipeline) {
        Collection<FozEntry> all = archive.all(Tag.APPLICATION_INFO);
        Link link = link(pipeline);
        if (link != null) {
            return link.application();
        }
        for (FozEntry application : all) {
            if (application.source().equals(pipeline.source())) {
                return application;
            }
        }
        return all.isEmpty() ? null : all.iterator().next();
    }

    /** Each link entry names an application, and then an entry of its own. Only several applications need them. */
    private synchronized @Nullable Link link(FozEntry pipeline) {
        if (links == null) {
            links = new HashMap<>();
            boolean merged = archive.all(Tag.APPLICATION_INFO).size() > 1;
            for (FozEntry link : merged ? archive.all(Tag.APPLICATION_LINK) : List.<FozEntry>of()) {
                List<Long> hashes = quotedHashes(link);
                FozEntry application = hashes.size() == 2 ? archive.find(Tag.APPLICATION_INFO, hashes.get(0)) : null;
                if (application != null) {
                    links.putIfAbsent(hashes.get(1), new Link(link, application));
                }
            }
        }
        return links.get(pipeline.hash());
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
            byte[] payload = archive.require(tag, hash).payload();
            return Arrays.copyOf(payload, FozJson.jsonEnd(payload, 0));
        }

        @Override
        public SpirvModule module(long hash) {
            FozEntry module = archive.require(Tag.SHADER_MODULE, hash);
            return FozJson.module(module, module.payload());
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
            for (FozEntry next : reached()) {
                next.hashInto(hasher.put(next.tag().name()));
            }
            return hasher.finish();
        }

        @Override
        public List<Entry> entries() {
            List<FozEntry> needed = reached();
            Link link = link(entry);
            FozEntry application = application(entry);
            if (link != null) {
                needed.add(link.entry());
            }
            if (application != null) {
                needed.add(application);
            }
            Collections.reverse(needed);
            return needed.stream()
                    .map(each -> new Entry(each.tag(), each.hash(), each::payload))
                    .toList();
        }

        /** The pipeline, and all that it names at any depth. */
        private List<FozEntry> reached() {
            List<FozEntry> reached = new ArrayList<>(List.of(entry));
            Set<FozEntry> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            seen.add(entry);
            for (int i = 0; i < reached.size(); i++) {
                for (FozEntry named : references(reached.get(i))) {
                    if (seen.add(named)) {
                        reached.add(named);
                    }
                }
            }
            return reached;
        }
    }
}
