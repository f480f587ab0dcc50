package shaderstat.corpus;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Writes Fossilize archives for the tests. JSON is given with single quotes. */
final class FozBuilder {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final boolean deflate;

    FozBuilder(boolean deflate) {
        this.deflate = deflate;
        out.write(0x81);
        out.writeBytes(Fixtures.utf8("FOSSILIZEDB\0\0\0\6"));
    }

    static String hash(long hash) {
        return "'%016x'".formatted(hash);
    }

    static String stage(int bit, long module, String more) {
        return "{'stage':" + bit + ",'name':'a','module':" + hash(module) + more + "}";
    }

    FozBuilder module(long hash, int... words) throws IOException {
        ByteArrayOutputStream code = new ByteArrayOutputStream();
        for (int word : words) {
            for (; word >>> 7 != 0; word >>>= 7) {
                code.write(word | 0x80);
            }
            code.write(word);
        }
        ByteArrayOutputStream payload = new ByteArrayOutputStream();
        payload.writeBytes(json(
                "shaderModules",
                hash,
                "'varintOffset':0,'varintSize':" + code.size() + ",'codeSize':" + 4 * words.length));
        payload.write(0);
        code.writeTo(payload);
        return entry(4, hash, payload.toByteArray());
    }

    FozBuilder compute(long hash, long module, String more) throws IOException {
        return object(7, "computePipelines", hash, "'stage':" + stage(32, module, "") + more);
    }

    FozBuilder object(int tag, String kind, long hash, String fields) throws IOException {
        return entry(tag, hash, json(kind, hash, fields));
    }

    FozBuilder entry(int tag, long hash, String json) throws IOException {
        return entry(tag, hash, Fixtures.utf8(json.replace('\'', '"')));
    }

    FozBuilder entry(int tag, long hash, byte[] payload) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (var packer = deflate ? new DeflaterOutputStream(stored) : stored) {
            packer.write(payload);
        }
        CRC32 crc = new CRC32();
        crc.update(stored.toByteArray());
        head(tag, hash, stored.size(), (int) crc.getValue(), payload.length);
        stored.writeTo(out);
        return this;
    }

    FozBuilder head(int tag, long hash, int storedSize, int crc, int unpackedSize) {
        out.writeBytes(Fixtures.utf8("%024x%016x".formatted(tag, hash)));
        ByteBuffer fields = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
        out.writeBytes(fields.putInt(storedSize)
                .putInt(deflate ? 2 : 1)
                .putInt(crc)
                .putInt(unpackedSize)
                .array());
        return this;
    }

    byte[] bytes() {
        return out.toByteArray();
    }

    private static byte[] json(String kind, long hash, String fields) {
        return Fixtures.utf8(("{'version':6,'" + kind + "':{" + hash(hash) + ":{" + fields + "}}}").replace('\'', '"'));
    }
}
