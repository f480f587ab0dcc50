package shaderstat.corpus.hash;

import com.dynatrace.hash4j.hashing.HashStream128;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Builds a {@link Fingerprint} from a sequence of values, in which ("ab", "c") and ("a", "bc") differ. */
public final class Hasher {
    private static final int CHUNK = 1 << 18;

    private final HashStream128 stream = Fingerprint.FUNCTION.hashStream();

    public Hasher put(long value) {
        stream.putLong(value);
        return this;
    }

    public Hasher put(Fingerprint value) {
        return put(value.high()).put(value.low());
    }

    public Hasher put(String value) {
        return put(Fingerprint.of(value));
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
        return Fingerprint.of(stream.get());
    }
}
