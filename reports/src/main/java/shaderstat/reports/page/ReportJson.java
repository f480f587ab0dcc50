package shaderstat.reports.page;

import com.fasterxml.jackson.annotation.JsonFormat.Shape;
import com.fasterxml.jackson.annotation.JsonFormat.Value;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import shaderstat.reports.diff.Change;
import shaderstat.reports.number.Figures;

/** Records, lists and maps as JSON, for a page's script or a site's files. */
public final class ReportJson {
    public static final ObjectMapper MAPPER = JsonMapper.builder()
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .withConfigOverride(Change.class, pair -> pair.setFormat(Value.forShape(Shape.ARRAY)))
            .withConfigOverride(Chart.Point.class, point -> point.setFormat(Value.forShape(Shape.ARRAY)))
            .withConfigOverride(Chart.Marker.class, marker -> marker.setFormat(Value.forShape(Shape.ARRAY)))
            .addModule(new SimpleModule().addSerializer(double[].class, new FigureArrays()))
            .build();

    /** Writes whole numbers without a point, which in a year's figures saves megabytes. */
    private static final class FigureArrays extends JsonSerializer<double[]> {
        @Override
        public void serialize(double[] figures, JsonGenerator json, SerializerProvider unused) throws IOException {
            json.writeStartArray();
            for (double figure : figures) {
                if (figure == (long) figure) {
                    json.writeNumber((long) figure);
                } else {
                    json.writeNumber(figure);
                }
            }
            json.writeEndArray();
        }
    }

    private ReportJson() {}

    /** Rounded as in the other formats. JSON has no infinity. */
    public static RawValue number(double value) {
        return new RawValue(Double.isFinite(value) ? Figures.plain(value) : "null");
    }

    /** A template prints this as the text of an element, so it is escaped like any text. */
    public static String text(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
