package shaderstat.stats.toml;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import shaderstat.stats.InputException;

/**
 * A table that knows its file and its place in it, so that every complaint can name both. A getter throws {@link
 * UserException} if the value has another type, or is missing and there is no fallback.
 */
public final class TomlTable {
    private static final int MAX_BYTES = 16 << 20;

    private final String source;
    private final String text;
    private final String prefix;
    private final Map<String, Object> values = new LinkedHashMap<>();

    private TomlTable(String source, String text, String prefix) {
        this.source = source;
        this.text = text;
        this.prefix = prefix;
    }

    public static TomlTable read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new InputException(file + ": no such file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return parse(file.toString(), in.readNBytes(MAX_BYTES + 1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Parses UTF-8 text; {@code source} is what messages call it. */
    public static TomlTable parse(String source, byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new InputException(source + ": past the limit of " + (MAX_BYTES >> 20) + " MiB for a TOML file");
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (text.indexOf(0) >= 0 || text.indexOf('\uFFFD') >= 0) {
            throw new InputException(source + ": not UTF-8 text, which TOML requires");
        }
        return parse(source, text);
    }

    public static TomlTable parse(String source, String text) {
        try (JsonParser parser = new TomlFactory().createParser(text.startsWith("\uFEFF") ? text.substring(1) : text)) {
            parser.nextToken();
            return new TomlTable(source, text, "").fill(parser);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? "" : ":" + at.getLineNr() + ":" + at.getColumnNr();
            throw new InputException(source + place + ": not valid TOML: " + e.getOriginalMessage()
                    + (at == null ? "" : pastedCharacter(text, at.getLineNr())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Text from a web page or a word processor has characters that look like TOML's own, or like nothing at all. */
    private static String pastedCharacter(String text, int line) {
        return text.lines()
                .skip(Math.max(0, line - 1))
                .limit(1)
                .flatMapToInt(String::chars)
                .filter(c -> "`\u00a0\u200b\u2018\u2019\u201c\u201d\u3000".indexOf(c) >= 0)
                .mapToObj(c -> "; the line has a " + Character.getName(c).toLowerCase(Locale.ROOT))
                .findFirst()
                .orElse("");
    }

    public static TomlTable empty(String source) {
        return new TomlTable(source, "", "");
    }

    private TomlTable fill(JsonParser parser) throws IOException {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            values.put(key, next(parser, parser.nextToken(), key));
        }
        return this;
    }

    private Object next(JsonParser parser, JsonToken token, String key) throws IOException {
        return switch (token) {
            case START_OBJECT -> new TomlTable(source, text, prefix + key + ".").fill(parser);
            case START_ARRAY -> {
                List<Object> items = new ArrayList<>();
                for (JsonToken item = parser.nextToken(); item != JsonToken.END_ARRAY; item = parser.nextToken()) {
                    items.add(next(parser, item, key + "[" + (items.size() + 1) + "]"));
                }
                yield Collections.unmodifiableList(items);
            }
            case VALUE_NUMBER_INT -> {
                if (parser.getBigIntegerValue().bitLength() >= Long.SIZE) {
                    throw error(key, "does not fit in 64 bits");
                }
                yield parser.getLongValue();
            }
            case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> parser.getText();
        };
    }

    /** The keys in the order written. */
    public Set<String> keys() {
        return Collections.unmodifiableSet(values.keySet());
    }

    public boolean has(String key) {
        return values.containsKey(key);
    }

    /** Refuses any other key: a mistyped setting must not pass for one left at its default. */
    public TomlTable allowOnly(Collection<String> known) {
        for (String key : values.keySet()) {
            if (!known.contains(key)) {
                throw new InputException(source + ": unknown key '" + prefix + key + "'", key, known);
            }
        }
        return this;
    }

    public TomlTable allowOnly(String... known) {
        return allowOnly(List.of(known));
    }

    /** The file and the full key, as a message begins. */
    public String place(String key) {
        return source + ": " + prefix + key;
    }

    /** The file and the line on which a string under the key stands. The parser keeps no lines, so it is searched for. */
    public String placeOf(String key, String string) {
        List<String> lines = text.lines().map(String::strip).toList();
        boolean underKey = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            underKey |= line.startsWith(key);
            if (underKey && !line.startsWith("#") && line.contains(string.strip())) {
                return source + ":" + (i + 1);
            }
        }
        return place(key);
    }

    public InputException error(String key, String cause) {
        return new InputException(place(key) + ": " + cause);
    }

    /** A String, Long, Double, Boolean or TomlTable, or a List of these. */
    public Object value(String key) {
        Object value = values.get(key);
        if (value == null) {
            throw error(key, "is missing");
        }
        return value;
    }

    public String string(String key) {
        return as(String.class, key, value(key), "a string in quotes");
    }

    public String string(String key, String fallback) {
        return has(key) ? string(key) : fallback;
    }

    public int integer(String key, int min, int max) {
        long value = as(Long.class, key, value(key), "a whole number");
        if (value < min || value > max) {
            throw error(key, value + " is not between " + min + " and " + max);
        }
        return (int) value;
    }

    public double number(String key) {
        return as(Number.class, key, value(key), "a number").doubleValue();
    }

    public boolean bool(String key, boolean fallback) {
        return has(key) ? as(Boolean.class, key, value(key), "true or false") : fallback;
    }

    /** An empty table if the key is absent. */
    public TomlTable table(String key) {
        return has(key)
                ? as(TomlTable.class, key, value(key), "a table")
                : new TomlTable(source, text, prefix + key + ".");
    }

    /** Empty if the key is absent; a lone value counts as a list of one. */
    public List<?> list(String key) {
        return !has(key) ? List.of() : value(key) instanceof List<?> items ? items : List.of(value(key));
    }

    public List<String> strings(String key) {
        return listOf(String.class, key, "strings in quotes");
    }

    public List<TomlTable> tables(String key) {
        return listOf(TomlTable.class, key, "tables");
    }

    private <T> List<T> listOf(Class<T> type, String key, String expected) {
        List<T> items = new ArrayList<>();
        for (Object item : list(key)) {
            items.add(as(type, key, item, expected));
        }
        return items;
    }

    private <T> T as(Class<T> type, String key, Object value, String expected) {
        if (!type.isInstance(value)) {
            String found =
                    value instanceof TomlTable ? "a table" : value instanceof List ? "a list" : "'" + value + "'";
            throw error(key, "expected " + expected + ", found " + found);
        }
        return type.cast(value);
    }
}
