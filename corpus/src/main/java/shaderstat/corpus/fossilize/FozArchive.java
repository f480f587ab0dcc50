package shaderstat.corpus.fossilize;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Rereading;
import shaderstat.corpus.job.RecordedPipeline.Tag;
import shaderstat.corpus.tree.LfsPointer;
import shaderstat.ir.ShaderException;

/**
 * The index of a Fossilize archive. The file has none, so one pass over it builds this one; only the index stays in
 * memory, and an entry is read again when it is needed.
 */
public final class FozArchive {
    private static final byte[] MAGIC = "\u0081FOSSILIZEDB\0\0\0".getBytes(StandardCharsets.ISO_8859_1);

    /** Hexadecimal digits: 8 that mean nothing, 16 of the tag and 16 of the hash. */
    private static final int NAME_BYTES = 40;

    private static final int TAG_AT = 8;
    private static final int HASH_AT = 24;
    private static final int HEAD_BYTES = NAME_BYTES + 4 * Integer.BYTES;
    private static final Tag[] TAGS = Tag.values();

    /** Sees each entry's stored bytes as the index passes them, which spares a second reading. */
    interface Visitor {
        void visit(FozEntry entry, byte[] stored);
    }

    private final Path file;
    private final String location;
    private final Map<Tag, Map<Long, FozEntry>> entries = new EnumMap<>(Tag.class);

    public FozArchive(Path file, String location) {
        this.file = file;
        this.location = location;
        for (Tag tag : TAGS) {
            entries.put(tag, new LinkedHashMap<>());
        }
    }

    /** Throws {@link ShaderException} if the file is no archive. Damage further on keeps what came before it. */
    void index(Visitor visitor, List<String> warnings) throws IOException {
        long size = Files.size(file);
        if (size == 0) {
            return;
        }
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file), 1 << 16)) {
            in.mark(HEAD_BYTES);
            checkHeader(in.readNBytes(HEAD_BYTES));
            in.reset();
            long at = MAGIC.length + 1L;
            in.skipNBytes(at);
            byte[] head = new byte[HEAD_BYTES];
            boolean lastWasDamaged = false;
            while (at < size) {
                boolean whole = in.readNBytes(head, 0, HEAD_BYTES) == HEAD_BYTES;
                long stored = Integer.toUnsignedLong(field(head, 0));
                if (!whole || stored > size - at - HEAD_BYTES) {
                    warnings.add(location + ": cut short in the entry at byte " + at + "; those before it are used");
                    return;
                }
                boolean damaged = !isHex(head, TAG_AT, NAME_BYTES - TAG_AT);
                if (damaged) {
                    // One bad name leaves the sizes good; two in a row mean that the place has been lost.
                    warnings.add(location + ": the entry at byte " + at + " has a damaged name; "
                            + (lastWasDamaged ? "the rest of the archive is" : "it is") + " skipped");
                    if (lastWasDamaged) {
                        return;
                    }
                    in.skipNBytes(stored);
                } else {
                    add(head, at + HEAD_BYTES, stored, in, visitor);
                }
                lastWasDamaged = damaged;
                at += HEAD_BYTES + stored;
            }
        }
    }

    private static void checkHeader(byte[] start) {
        LfsPointer.refuse(start);
        if (start.length <= MAGIC.length || !Arrays.equals(start, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw ShaderException.invalid("not a Fossilize archive: no FOSSILIZEDB header");
        }
        int version = start[MAGIC.length] & 0xff;
        if (version != 5 && version != 6) {
            throw ShaderException.unsupported("Fossilize archive version " + version + "; 5 and 6 are read");
        }
    }

    private void add(byte[] head, long offset, long stored, InputStream in, Visitor visitor) throws IOException {
        long number = hex(head, TAG_AT);
        long hash = hex(head, HASH_AT);
        if (number < 0 || number >= TAGS.length || find(TAGS[(int) number], hash) != null) {
            in.skipNBytes(stored);
            return;
        }
        byte[] bytes = new byte[stored > FozEntry.MAX_BYTES ? 0 : (int) stored];
        in.readNBytes(bytes, 0, bytes.length);
        in.skipNBytes(stored - bytes.length);
        FozEntry entry = new FozEntry(
                TAGS[(int) number],
                hash,
                offset,
                stored,
                field(head, 1),
                field(head, 2),
                Integer.toUnsignedLong(field(head, 3)),
                Fingerprint.of(bytes));
        table(entry.tag()).put(hash, entry);
        visitor.visit(entry, bytes);
    }

    /** After an entry's name come four numbers: stored size, format, CRC and unpacked size. */
    private static int field(byte[] head, int index) {
        return ByteBuffer.wrap(head).order(ByteOrder.LITTLE_ENDIAN).getInt(NAME_BYTES + Integer.BYTES * index);
    }

    /** Whether {@code count} hexadecimal digits stand at {@code at}. */
    static boolean isHex(byte[] text, int at, int count) {
        for (int i = at; i < at + count; i++) {
            if (!HexFormat.isHexDigit(text[i])) {
                return false;
            }
        }
        return true;
    }

    /** The value of the 16 hexadecimal digits at {@code at}. */
    static long hex(byte[] text, int at) {
        long value = 0;
        for (int i = at; i < at + 16; i++) {
            value = value << 4 | HexFormat.fromHexDigit(text[i]);
        }
        return value;
    }

    private Map<Long, FozEntry> table(Tag tag) {
        return Objects.requireNonNull(entries.get(tag));
    }

    /** In the order of the file. */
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

    /** An entry's unpacked bytes. Each call opens the file, so that a corpus may hold any number of archives. */
    byte[] payload(FozEntry entry) {
        entry.checkSize();
        ByteBuffer stored = ByteBuffer.allocate((int) entry.storedSize());
        try (FileChannel channel = FileChannel.open(file)) {
            while (stored.hasRemaining()) {
                if (channel.read(stored, entry.offset() + stored.position()) < 0) {
                    throw new EOFException("it has shrunk since it was scanned");
                }
            }
            return entry.unpack(Rereading.unchanged(stored.array(), entry.content()));
        } catch (IOException e) {
            throw Rereading.failed(location, e);
        }
    }
}
