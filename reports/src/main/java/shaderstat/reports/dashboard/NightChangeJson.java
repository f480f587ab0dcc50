package shaderstat.reports.dashboard;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Change;
import shaderstat.reports.page.Pages;
import shaderstat.stats.Statistic.Direction;

/** A {@link NightChange} as one flat JSON array, headed by a key that says what it was made from. */
final class NightChangeJson {
    private static final JsonFactory JSON = new JsonFactory();

    private NightChangeJson() {}

    static String write(String key, NightChange step) {
        return Pages.json(json -> {
            json.writeStartArray();
            json.writeString(key);
            json.writeString(step.report());
            json.writeNumber(step.counts().compared());
            json.writeNumber(step.counts().affected());
            json.writeNumber(step.counts().added());
            json.writeNumber(step.counts().removed());
            json.writeNumber(step.counts().newlyFailing());
            json.writeString(step.firstFailure());
            writeTexts(json, step.apps());
            writeTexts(json, step.reshapedApps());
            json.writeNumber(step.moves().size());
            for (NightChange.Move move : step.moves()) {
                writeMove(json, move);
            }
            json.writeEndArray();
        });
    }

    private static void writeTexts(JsonGenerator json, List<String> texts) throws IOException {
        json.writeNumber(texts.size());
        for (String text : texts) {
            json.writeString(text);
        }
    }

    private static void writeMove(JsonGenerator json, NightChange.Move move) throws IOException {
        json.writeString(move.key());
        json.writeString(move.name());
        json.writeString(move.direction().name());
        json.writeNumber(move.hurt());
        json.writeString(move.worstShader());
        writeChange(json, move.total());
        for (Change change : move.byApp()) {
            writeChange(json, change);
        }
    }

    private static void writeChange(JsonGenerator json, Change change) throws IOException {
        for (double sum : new double[] {change.before(), change.after()}) {
            if (sum == (long) sum) {
                json.writeNumber((long) sum);
            } else {
                json.writeNumber(sum);
            }
        }
    }

    /** Null if it was made from something else or is damaged; either way the step is worked out again. */
    static @Nullable NightChange read(String key, byte[] bytes) {
        try (JsonParser json = JSON.createParser(bytes)) {
            if (json.nextToken() != JsonToken.START_ARRAY || !text(json).equals(key)) {
                return null;
            }
            String report = text(json);
            NightChange.Counts counts =
                    new NightChange.Counts(count(json), count(json), count(json), count(json), count(json));
            String firstFailure = text(json);
            List<String> apps = texts(json);
            List<String> reshapedApps = texts(json);
            List<NightChange.Move> moves = new ArrayList<>();
            for (int left = count(json); left > 0; left--) {
                moves.add(move(json, apps.size()));
            }
            return json.nextToken() == JsonToken.END_ARRAY
                    ? new NightChange(report, counts, firstFailure, apps, reshapedApps, moves)
                    : null;
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }

    private static NightChange.Move move(JsonParser json, int apps) throws IOException {
        NightChange.Move move = new NightChange.Move(
                text(json),
                text(json),
                Direction.valueOf(text(json)),
                count(json),
                text(json),
                change(json),
                new ArrayList<>(apps));
        for (int app = 0; app < apps; app++) {
            move.byApp().add(change(json));
        }
        return move;
    }

    private static List<String> texts(JsonParser json) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = count(json); left > 0; left--) {
            texts.add(text(json));
        }
        return texts;
    }

    private static Change change(JsonParser json) throws IOException {
        return new Change(number(json), number(json));
    }

    private static String text(JsonParser json) throws IOException {
        String text = json.nextTextValue();
        if (text == null) {
            throw new IOException("expected a string");
        }
        return text;
    }

    private static int count(JsonParser json) throws IOException {
        return (int) number(json);
    }

    private static double number(JsonParser json) throws IOException {
        return json.nextToken() == JsonToken.VALUE_NUMBER_INT ? (double) json.getLongValue() : json.getDoubleValue();
    }
}
