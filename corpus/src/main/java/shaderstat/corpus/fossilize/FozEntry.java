package shaderstat.corpus.fossilize;

import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.RecordedPipeline.Tag;
import shaderstat.ir.ShaderException;

/**
 * Where an entry of a Fossilize archive lies, and how it is packed.
 *
 * @param content the hash of the stored bytes; Fossilize's own hash says nothing of damage
 */
record FozEntry(
        Tag tag,
        long hash,
        EntrySource source,
        long offset,
        long storedSize,
        int format,
        int crc,
        long unpackedSize,
        Fingerprint content) {
    /** Room for the largest module, at five bytes a word or in base64. */
    static final int MAX_BYTES = 48 << 20;

    static final int RAW = 1;
    static final int DEFLATE = 2;
    private static final int MAX_DEFLATE_RATIO = 1032;
    private static final Tag[] TAGS = Tag.values();

    /** Null for a kind of entry that says nothing of pipelines. */
    static @Nullable Tag tagOf(long number) {
        return number >= 0 && number < TAGS.length ? TAGS[(int) number] : null;
    }

    /** The unpacked bytes, which may have to be read again from the file. They must not be changed. */
    byte[] payload() {
        return payload(() -> source.stored(this));
    }

    /** The same, for a caller that has the stored bytes at hand. */
    byte[] payload(Supplier<byte[]> stored) {
        checkSize();
        return RecentPayloads.get(hashInto(new Hasher()).finish(), () -> unpack(stored.get()));
    }

    /** Adds all that decides what unpacking gives. */
    Hasher hashInto(Hasher hasher) {
        return hasher.put(content)
                .put(hash)
                .put(storedSize)
                .put(format)
                .put(crc)
                .put(unpackedSize);
    }

    private void checkSize() {
        long size = Math.max(storedSize, unpackedSize);
        if (size > MAX_BYTES) {
            throw ShaderException.unsupported(
                    describe(tag, hash) + ": " + size + " bytes are past the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
    }

    private byte[] unpack(byte[] stored) {
        if (crc != 0) {
            CRC32 actual = new CRC32();
            actual.update(stored);
            if ((int) actual.getValue() != crc) {
                throw damaged("its CRC does not match");
            }
        }
        if (format != RAW && format != DEFLATE) {
            throw damaged("compression format " + format + " is unknown");
        }
        if (format == RAW ? unpackedSize != storedSize : unpackedSize > MAX_DEFLATE_RATIO * storedSize) {
            throw damaged("its two sizes disagree");
        }
        return format == RAW ? stored : inflate(stored);
    }

    private byte[] inflate(byte[] stored) {
        byte[] payload = new byte[(int) unpackedSize];
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(stored);
            if (inflater.inflate(payload) != payload.length || !inflater.finished()) {
                throw damaged("it does not inflate to its stated size");
            }
            return payload;
        } catch (DataFormatException e) {
            throw damaged("it cannot be inflated");
        } finally {
            inflater.end();
        }
    }

    ShaderException damaged(String cause) {
        return ShaderException.invalid(describe(tag, hash) + " is damaged: " + cause);
    }

    static String describe(Tag tag, long hash) {
        return tag.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " "
                + HexFormat.of().toHexDigits(hash);
    }
}
