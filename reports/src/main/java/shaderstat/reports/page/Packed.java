package shaderstat.reports.page;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import shaderstat.stats.Resources;

/** Bulky data in a page or a script: JSON, deflated, in Base64. A page that is opened from a folder can fetch no file. */
public final class Packed {
    /** Defines {@code unpack(text)}, which promises the value. */
    public static final String SCRIPT = Resources.text(Packed.class, "unpack.js");

    /** The quickest that heeds a strategy. */
    private static final int LEVEL = 4;

    private Packed() {}

    public static String text(Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(LEVEL);
        // Short matches in lists of figures are chance, and cost more than they save.
        deflater.setStrategy(Deflater.FILTERED);
        try (OutputStream out = new DeflaterOutputStream(bytes, deflater)) {
            ReportJson.MAPPER.writeValue(out, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    /** Throws an {@link IOException} or an {@link IllegalArgumentException} if the text is damaged. */
    public static <T> T value(String text, Class<T> type) throws IOException {
        try (var in = new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(text)))) {
            return ReportJson.MAPPER.readValue(in.readAllBytes(), type);
        }
    }
}
