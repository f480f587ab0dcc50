package shaderstat.harness.vulkan.recipe;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.ShaderException;

/**
 * Reads JSON as a tree of state, and takes values out of one. One of the wrong type makes the pipeline invalid, with
 * its key named. Jackson's own tree reader needs an ObjectMapper, which takes 0.1 s to start.
 */
final class Trees {
    /** Each entry has its hash as a field name. A table of names would grow with them, and be copied for each entry. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private Trees() {}

    static Map<?, ?> parse(byte[] json) {
        try (JsonParser parser = JSON.createParser(json)) {
            return map(read(parser, parser.nextToken()), "an entry");
        } catch (IOException e) {
            throw malformed("an entry", "JSON");
        }
    }

    private static Object read(JsonParser parser, @Nullable JsonToken token) throws IOException {
        if (token == JsonToken.START_OBJECT) {
            Map<String, Object> object = new HashMap<>();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                object.put(key, read(parser, parser.nextToken()));
            }
            return object;
        }
        if (token == JsonToken.START_ARRAY) {
            List<Object> array = new ArrayList<>();
            for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                array.add(read(parser, next));
            }
            return array;
        }
        if (token != null && token.isBoolean()) {
            return token == JsonToken.VALUE_TRUE ? 1 : 0;
        }
        return token == JsonToken.VALUE_STRING ? parser.getText() : parser.getNumberValue();
    }

    static Map<?, ?> map(@Nullable Object value, String key) {
        if (value instanceof Map<?, ?> map) {
            return map;
        }
        throw malformed(key, "an object");
    }

    /** An absent list is empty. */
    static List<?> list(@Nullable Object value, String key) {
        if (value instanceof List<?> list) {
            return list;
        }
        if (value == null) {
            return List.of();
        }
        throw malformed(key, "a list");
    }

    /** The objects in the list under a key. */
    static List<Map<?, ?>> maps(Map<?, ?> tree, String key) {
        List<Map<?, ?>> maps = new ArrayList<>();
        for (Object element : list(tree.get(key), key)) {
            maps.add(map(element, key));
        }
        return maps;
    }

    static Number number(@Nullable Object value, String key) {
        if (value instanceof Number number) {
            return number;
        }
        throw malformed(key, "a number");
    }

    static int integer(@Nullable Object value, String key) {
        return number(value, key).intValue();
    }

    static String string(@Nullable Object value, String key) {
        if (value instanceof String string) {
            return string;
        }
        throw malformed(key, "a string");
    }

    static byte[] bytes(Object value, String key) {
        try {
            return value instanceof byte[] bytes ? bytes : Base64.getDecoder().decode(string(value, key));
        } catch (IllegalArgumentException e) {
            throw malformed(key, "base64");
        }
    }

    static ShaderException malformed(String key, String expected) {
        return ShaderException.invalid("recorded state: " + key + " is not " + expected);
    }
}
