package shaderstat.corpus;

import java.util.HexFormat;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * A 128-bit content hash, the same on every host. It is MurmurHash3, because a JVM that has just started runs SHA-256
 * several times slower; it guards against accidents, not against an adversary.
 */
public record Fingerprint(long high, long low) {
    public static Fingerprint of(byte[] bytes) {
        return of(bytes, bytes.length);
    }

    static Fingerprint of(byte[] bytes, int length) {
        long[] halves = MurmurHash3.hash128x64(bytes, 0, length, 0);
        return new Fingerprint(halves[0], halves[1]);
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
