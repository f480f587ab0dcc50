package shaderstat.corpus.fossilize;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.SpirvModule;

/** Reads stages and code from the payload of a Fossilize entry: JSON up to the first NUL, then binary data. */
final class FozJson {
    /** Each entry has its hash as a field name. A table of names would grow with them, and be copied for each entry. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private static final String STAGES_KEY = "\"stages\":";

    /** One {@code VkPipelineShaderStageCreateInfo}. */
    record StageInfo(
            int stageBit, long module, String entryPoint, Map<Integer, Long> specialization, int subgroupSize) {}

    private record MapEntry(int id, int offset, int size) {}

    private final JsonParser json;

    private FozJson(JsonParser json) throws IOException {
        this.json = json;
        json.nextToken();
    }

    /** Moves into the entry's own object: <code>{"version": 6, "someKind": {"hash": {</code>. */
    private FozJson enter() throws IOException {
        for (int depth = 0; depth < 2; depth++) {
            expect(JsonToken.START_OBJECT);
            while (nextField() != null && json.currentToken() != JsonToken.START_OBJECT) {
                json.skipChildren();
            }
        }
        expect(JsonToken.START_OBJECT);
        return this;
    }

    static int jsonEnd(byte[] payload, int start) {
        int end = start;
        while (end < payload.length && payload[end] != 0) {
            end++;
        }
        return end;
    }

    static List<StageInfo> stages(FozEntry pipeline, byte[] payload) {
        // Fossilize writes the stages after the fixed-function state, which is most of the text and need not be parsed.
        int key = new String(payload, StandardCharsets.ISO_8859_1).lastIndexOf(STAGES_KEY);
        try (JsonParser json = open(payload, key < 0 ? 0 : key + STAGES_KEY.length())) {
            return key < 0 ? new FozJson(json).enter().stages() : new FozJson(json).stageArray();
        } catch (IOException e) {
            throw malformed(pipeline, e);
        }
    }

    static SpirvModule module(FozEntry module, byte[] payload) {
        try (JsonParser json = open(payload, 0)) {
            return new FozJson(json).enter().module(payload);
        } catch (IOException e) {
            throw malformed(module, e);
        }
    }

    private static JsonParser open(byte[] payload, int start) throws IOException {
        return JSON.createParser(payload, start, jsonEnd(payload, start) - start);
    }

    private static ShaderException malformed(FozEntry entry, IOException e) {
        return entry.damaged(e instanceof JsonProcessingException p ? p.getOriginalMessage() : "it is not UTF-8 JSON");
    }

    private List<StageInfo> stages() throws IOException {
        List<StageInfo> stages = new ArrayList<>(2);
        for (String field = nextField(); field != null; field = nextField()) {
            if (field.equals("stage")) {
                stages.add(stage());
            } else if (field.equals("stages")) {
                stages.addAll(stageArray());
            } else {
                json.skipChildren();
            }
        }
        return stages;
    }

    private List<StageInfo> stageArray() throws IOException {
        List<StageInfo> stages = new ArrayList<>(2);
        expect(JsonToken.START_ARRAY);
        while (json.nextToken() != JsonToken.END_ARRAY) {
            stages.add(stage());
        }
        return stages;
    }

    private StageInfo stage() throws IOException {
        int bit = 0;
        long module = 0;
        String name = "main";
        Map<Integer, Long> specialization = Map.of();
        int subgroupSize = 0;
        expect(JsonToken.START_OBJECT);
        for (String field = nextField(); field != null; field = nextField()) {
            switch (field) {
                case "stage" -> bit = json.getIntValue();
                case "module" -> module = hash();
                case "name" -> name = string();
                case "specializationInfo" -> specialization = specialization();
                case "pNext" -> subgroupSize = requiredSubgroupSize();
                default -> json.skipChildren();
            }
        }
        return new StageInfo(bit, module, name, specialization, subgroupSize);
    }

    private int requiredSubgroupSize() throws IOException {
        int size = 0;
        expect(JsonToken.START_ARRAY);
        while (json.nextToken() != JsonToken.END_ARRAY) {
            expect(JsonToken.START_OBJECT);
            for (String field = nextField(); field != null; field = nextField()) {
                if (field.equals("requiredSubgroupSize")) {
                    size = json.getIntValue();
                }
                json.skipChildren();
            }
        }
        return size;
    }

    private Map<Integer, Long> specialization() throws IOException {
        byte[] data = {};
        List<MapEntry> entries = new ArrayList<>();
        expect(JsonToken.START_OBJECT);
        for (String field = nextField(); field != null; field = nextField()) {
            if (field.equals("data")) {
                data = base64();
            } else if (field.equals("mapEntries")) {
                expect(JsonToken.START_ARRAY);
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    entries.add(mapEntry());
                }
            } else {
                json.skipChildren();
            }
        }
        Map<Integer, Long> values = new TreeMap<>();
        for (MapEntry entry : entries) {
            if (entry.offset < 0 || entry.size < 0 || entry.size > data.length - entry.offset) {
                throw new JsonParseException(json, "constant " + entry.id + " lies outside the specialization data");
            }
            long bits = 0;
            for (int i = Math.min(entry.size, Long.BYTES) - 1; i >= 0; i--) {
                bits = bits << 8 | (data[entry.offset + i] & 0xff);
            }
            if (entry.size > 0) {
                values.putIfAbsent(entry.id, bits);
            }
        }
        return Collections.unmodifiableMap(values);
    }

    private MapEntry mapEntry() throws IOException {
        int id = 0;
        int offset = 0;
        int size = 0;
        expect(JsonToken.START_OBJECT);
        for (String field = nextField(); field != null; field = nextField()) {
            switch (field) {
                case "constantID" -> id = (int) json.getLongValue();
                case "offset" -> offset = json.getIntValue();
                case "size" -> size = json.getIntValue();
                default -> json.skipChildren();
            }
        }
        return new MapEntry(id, offset, size);
    }

    private SpirvModule module(byte[] payload) throws IOException {
        long offset = -1;
        long size = -1;
        long codeSize = -1;
        for (String field = nextField(); field != null; field = nextField()) {
            switch (field) {
                case "varintOffset" -> offset = json.getIntValue();
                case "varintSize" -> size = json.getIntValue();
                case "codeSize" -> codeSize = json.getLongValue();
                case "code" -> {
                    return SpirvModule.of(base64());
                }
                default -> json.skipChildren();
            }
        }
        SpirvModule.checkSize(codeSize);
        long start = jsonEnd(payload, 0) + 1 + offset;
        if (offset < 0 || codeSize < 0 || size < codeSize / 4 || start + size > payload.length) {
            throw new JsonParseException(json, "its code lies outside the entry");
        }
        return SpirvModule.of(varints(payload, (int) start, (int) (start + size), (int) (codeSize / 4)));
    }

    /** Unsigned LEB128 words, which must fill their range exactly. */
    private int[] varints(byte[] bytes, int start, int end, int count) throws IOException {
        int[] words = new int[count];
        int word = 0;
        int shift = 0;
        int at = start;
        for (; at < end && word < count && shift < Integer.SIZE; at++) {
            words[word] |= (bytes[at] & 0x7f) << shift;
            shift += 7;
            if (bytes[at] >= 0) {
                word++;
                shift = 0;
            }
        }
        if (at != end || word != count) {
            throw new JsonParseException(json, "its code does not decode to its stated size");
        }
        return words;
    }

    /** Moves to the next field's value, or gives null at the end of the object. */
    private @Nullable String nextField() throws IOException {
        String name = json.nextFieldName();
        if (name != null) {
            json.nextToken();
        }
        return name;
    }

    private String string() throws IOException {
        expect(JsonToken.VALUE_STRING);
        return json.getText();
    }

    private byte[] base64() throws IOException {
        try {
            return Base64.getDecoder().decode(string());
        } catch (IllegalArgumentException e) {
            throw new JsonParseException(json, json.currentName() + " is not base64", e);
        }
    }

    private long hash() throws IOException {
        try {
            return HexFormat.fromHexDigitsToLong(string());
        } catch (IllegalArgumentException e) {
            throw new JsonParseException(json, json.currentName() + " is not a hash", e);
        }
    }

    private void expect(JsonToken token) throws IOException {
        if (json.currentToken() != token) {
            throw new JsonParseException(
                    json,
                    "its JSON has an unexpected shape at "
                            + json.getParsingContext().pathAsPointer());
        }
    }
}
