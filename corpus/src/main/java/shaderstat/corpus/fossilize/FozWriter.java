package shaderstat.corpus.fossilize;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import shaderstat.corpus.job.RecordedPipeline;
import shaderstat.corpus.job.RecordedPipeline.Tag;

/** Writes some recorded pipelines as an archive of their own, with all that they need and nothing else. */
public final class FozWriter {
    private static final int VERSION = 6;

    private record Name(Tag tag, long hash) {}

    private final OutputStream out;
    private final Set<Name> written = new HashSet<>();

    private FozWriter(OutputStream out) {
        this.out = out;
    }

    /** Writes the archive's header. */
    public static FozWriter start(OutputStream out) throws IOException {
        out.write(FozFile.MAGIC);
        out.write(VERSION);
        return new FozWriter(out);
    }

    /** Throws {@link shaderstat.ir.ShaderException}, having written nothing, if an entry that it needs is damaged. */
    public void add(RecordedPipeline pipeline) throws IOException {
        Map<Name, byte[]> payloads = new LinkedHashMap<>();
        for (RecordedPipeline.Entry entry : pipeline.entries()) {
            Name name = new Name(entry.tag(), entry.hash());
            if (!written.contains(name)) {
                payloads.put(name, entry.payload().get());
            }
        }
        for (Map.Entry<Name, byte[]> entry : payloads.entrySet()) {
            write(entry.getKey(), entry.getValue());
            written.add(entry.getKey());
        }
    }

    private void write(Name entry, byte[] payload) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream deflater = new DeflaterOutputStream(packed)) {
            deflater.write(payload);
        }
        byte[] stored = packed.toByteArray();
        CRC32 crc = new CRC32();
        crc.update(stored);
        @SuppressWarnings("EnumOrdinal") // The tags are declared in the order of their numbers in an archive.
        String name = String.format(Locale.ROOT, "%024x%016x", entry.tag().ordinal(), entry.hash());
        out.write(ByteBuffer.allocate(FozFile.HEAD_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(name.getBytes(StandardCharsets.US_ASCII))
                .putInt(stored.length)
                .putInt(FozEntry.DEFLATE)
                .putInt((int) crc.getValue())
                .putInt(payload.length)
                .array());
        out.write(stored);
    }
}
