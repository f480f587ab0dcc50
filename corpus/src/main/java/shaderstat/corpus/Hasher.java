package shaderstat.corpus;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Builds a {@link Fingerprint} from a sequence of values, in which ("ab", "c") and ("a", "bc") differ. */
public final class Hasher {
    private static final int CHUNK = 1 << 18;

    private byte[] buffer = new byte[128];
    private int length;

    public Hasher put(long value) {
        reserve(Long.BYTES);
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            buffer[length++] = (byte) (value >>> shift);
        }
        return this;
    }

    public Hasher put(Fingerprint value) {
        return put(value.high()).put(value.low());
    }

    public Hasher put(String value) {
        return put(value.getBytes(StandardCharsets.UTF_8));
    }

    public Hasher put(byte[] value) {
        return put(Fingerprint.of(value));
    }

    /** Adds the content of a file of any size. */
    public Hasher putFile(Path file) throws IOException {
        byte[] chunk = new byte[CHUNK];
        try (InputStream in = Files.newInputStream(file)) {
            int count;
            do {
                count = in.readNBytes(chunk, 0, CHUNK);
                put(Fingerprint.of(chunk, count));
            } while (count == CHUNK);
        }
        return this;
    }

    public Fingerprint finish() {
        return Fingerprint.of(buffer, length);
    }

    private void reserve(int bytes) {
        if (length + bytes <= buffer.length) {
            return;
        }
        if (length < CHUNK) {
            buffer = Arrays.copyOf(buffer, 2 * length);
        } else {
            Fingerprint soFar = finish();
            length = 0;
            put(soFar);
        }
    }
}
