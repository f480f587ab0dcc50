package shaderstat.corpus.hash;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/**
 * A 128-bit content hash, the same on every host. It is MurmurHash3, because a JVM that has just started runs SHA-256
 * several times slower; it guards against accidents, not against an adversary.
 */
public record Fingerprint(long high, long low) {
    static final Hasher128 FUNCTION = Hashing.murmur3_128();

    public static Fingerprint of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    public static Fingerprint of(byte[] bytes) {
        return of(bytes, bytes.length);
    }

    public static Fingerprint of(byte[] bytes, int length) {
        return of(FUNCTION.hashBytesTo128Bits(bytes, 0, length));
    }

    public static Fingerprint of(HashValue128 value) {
        return new Fingerprint(value.getLeastSignificantBits(), value.getMostSignificantBits());
    }

    // A record's generated methods are linked at run time, which a short process notices.
    @Override
    public boolean equals(Object other) {
        return other instanceof Fingerprint that && high == that.high && low == that.low;
    }

    @Override
    public int hashCode() {
        return (int) low;
    }

    /** 32 hexadecimal digits. */
    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
    }
}
