package shaderstat.corpus.fossilize;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import shaderstat.corpus.job.RecordedPipeline;
import shaderstat.corpus.job.RecordedPipeline.Tag;

/** Writes some recorded pipelines as an archive of their own, with all that they need and nothing else. */
public final class FozWriter {
    private static final int VERSION = 6;

    private record Name(Tag tag, long hash) {}

    private FozWriter() {}

    public static void write(List<RecordedPipeline> pipelines, OutputStream out) throws IOException {
        out.write(FozFile.MAGIC);
        out.write(VERSION);
        Set<Name> written = new HashSet<>();
        for (RecordedPipeline pipeline : pipelines) {
            for (RecordedPipeline.Entry entry : pipeline.entries()) {
                if (written.add(new Name(entry.tag(), entry.hash()))) {
                    write(entry, out);
                }
            }
        }
    }

    private static void write(RecordedPipeline.Entry entry, OutputStream out) throws IOException {
        byte[] payload = entry.payload().get();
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
