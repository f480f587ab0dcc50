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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Rereading;
import shaderstat.corpus.job.RecordedPipeline.Tag;
import shaderstat.corpus.tree.LfsPointer;
import shaderstat.ir.ShaderException;

/** A {@code .foz} file: a header, and then entries with no index. */
final class FozFile implements EntrySource {
    static final byte[] MAGIC = "\u0081FOSSILIZEDB\0\0\0".getBytes(StandardCharsets.ISO_8859_1);

    /** Hexadecimal digits: 8 that mean nothing, 16 of the tag and 16 of the hash. */
    private static final int NAME_BYTES = 40;

    private static final int TAG_AT = 8;
    private static final int HASH_AT = 24;
    static final int HEAD_BYTES = NAME_BYTES + 4 * Integer.BYTES;

    private final Path file;
    private final String location;

    FozFile(Path file, String location) {
        this.file = file;
        this.location = location;
    }

    /** The replayer's cache and its lists of good and bad modules are archives too, whose entries are all empty. */
    @Override
    public void scan(Visitor visitor, List<String> warnings) throws IOException {
        List<FozEntry> empty = new ArrayList<>();
        AtomicBoolean hasContent = new AtomicBoolean();
        readEntries(
                (entry, stored) -> {
                    if (entry.storedSize() == 0) {
                        empty.add(entry);
                    } else {
                        hasContent.set(true);
                        visitor.visit(entry, stored);
                    }
                },
                warnings);
        if (hasContent.get()) {
            empty.forEach(entry -> visitor.visit(entry, new byte[0]));
        }
    }

    private void readEntries(Visitor visitor, List<String> warnings) throws IOException {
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
                    readEntry(head, at + HEAD_BYTES, stored, in, visitor);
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

    private void readEntry(byte[] head, long offset, long stored, InputStream in, Visitor visitor) throws IOException {
        Tag tag = FozEntry.tagOf(hex(head, TAG_AT));
        if (tag == null) {
            in.skipNBytes(stored);
            return;
        }
        byte[] bytes = new byte[stored > FozEntry.MAX_BYTES ? 0 : (int) stored];
        in.readNBytes(bytes, 0, bytes.length);
        in.skipNBytes(stored - bytes.length);
        long unpacked = Integer.toUnsignedLong(field(head, 3));
        visitor.visit(
                new FozEntry(
                        tag,
                        hex(head, HASH_AT),
                        this,
                        offset,
                        stored,
                        field(head, 1),
                        field(head, 2),
                        unpacked,
                        Fingerprint.of(bytes)),
                bytes);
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

    /** Each call opens the file, so that a corpus may hold any number of archives. */
    @Override
    public byte[] stored(FozEntry entry) {
        ByteBuffer stored = ByteBuffer.allocate((int) entry.storedSize());
        try (FileChannel channel = FileChannel.open(file)) {
            while (stored.hasRemaining()) {
                if (channel.read(stored, entry.offset() + stored.position()) < 0) {
                    throw new EOFException("it has shrunk since it was scanned");
                }
            }
            return Rereading.unchanged(stored.array(), entry.content());
        } catch (IOException e) {
            throw Rereading.failed(location, e);
        }
    }
}
