package shaderstat.corpus.fossilize;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.SpirvModule;

/** Reads stages and code from the payload of a Fossilize entry: JSON up to the first NUL, then binary data. */
final class FozJson {
    /** Each entry has its hash as a field name. A table of names would grow with them, and be copied for each entry. */
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build());

    private static final String STAGES_KEY = "\"stages\":";

    /** One {@code VkPipelineShaderStageCreateInfo}. */
    record StageInfo(
            int stageBit, long module, String entryPoint, Map<Integer, Long> specialization, int subgroupSize) {}

    private FozJson() {}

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
        try {
            JsonNode parsed = key < 0 ? body(payload) : parse(payload, key + STAGES_KEY.length());
            List<StageInfo> stages = new ArrayList<>(2);
            for (JsonNode stage : parsed.has("stage")
                    ? List.of(parsed.get("stage"))
                    : array(key < 0 ? parsed.path("stages") : parsed)) {
                stages.add(stage(stage));
            }
            return stages;
        } catch (IOException | IllegalArgumentException e) {
            throw malformed(pipeline, e);
        }
    }

    static SpirvModule module(FozEntry module, byte[] payload) {
        try {
            JsonNode body = body(payload);
            if (body.has("code")) {
                return SpirvModule.of(
                        Base64.getDecoder().decode(body.get("code").asText()));
            }
            long start = jsonEnd(payload, 0) + 1 + count(body, "varintOffset");
            long size = count(body, "varintSize");
            long codeSize = count(body, "codeSize");
            SpirvModule.checkSize(codeSize);
            require(size >= codeSize / 4 && start + size <= payload.length, "its code lies outside the entry");
            return SpirvModule.of(varints(payload, (int) start, (int) (start + size), (int) (codeSize / 4)));
        } catch (IOException | IllegalArgumentException e) {
            throw malformed(module, e);
        }
    }

    private static JsonNode parse(byte[] payload, int start) throws IOException {
        return JSON.readTree(payload, start, jsonEnd(payload, start) - start);
    }

    static JsonNode body(FozEntry entry) {
        try {
            return body(entry.payload());
        } catch (IOException | IllegalArgumentException e) {
            throw malformed(entry, e);
        }
    }

    /** The entry's own object: <code>{"version": 6, "someKind": {"hash": {</code>. */
    private static JsonNode body(byte[] payload) throws IOException {
        for (JsonNode kind : parse(payload, 0)) {
            if (!kind.isEmpty()) {
                return kind.elements().next();
            }
        }
        throw new IllegalArgumentException("its JSON has an unexpected shape");
    }

    private static StageInfo stage(JsonNode stage) {
        return new StageInfo(
                (int) count(stage, "stage"),
                HexFormat.fromHexDigitsToLong(stage.path("module").asText("0")),
                stage.path("name").asText("main"),
                specialization(stage.path("specializationInfo")),
                stage.path("pNext").findPath("requiredSubgroupSize").asInt());
    }

    private static Map<Integer, Long> specialization(JsonNode info) {
        byte[] data = Base64.getDecoder().decode(info.path("data").asText());
        Map<Integer, Long> values = new TreeMap<>();
        for (JsonNode entry : array(info.path("mapEntries"))) {
            int id = (int) count(entry, "constantID");
            long offset = count(entry, "offset");
            long size = count(entry, "size");
            require(offset + size <= data.length, "constant " + id + " lies outside the specialization data");
            long bits = 0;
            for (int i = (int) Math.min(size, Long.BYTES) - 1; i >= 0; i--) {
                bits = bits << 8 | (data[(int) offset + i] & 0xff);
            }
            if (size > 0) {
                values.putIfAbsent(id, bits);
            }
        }
        return Collections.unmodifiableMap(values);
    }

    /** Unsigned LEB128 words, which must fill their range exactly. */
    private static int[] varints(byte[] bytes, int start, int end, int count) {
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
        require(at == end && word == count, "its code does not decode to its stated size");
        return words;
    }

    private static JsonNode array(JsonNode node) {
        require(node.isArray() || node.isMissingNode(), "its JSON has an unexpected shape");
        return node;
    }

    /** A field that holds an unsigned number of 32 bits. */
    private static long count(JsonNode object, String field) {
        long value = object.path(field).asLong(-1);
        require(value >>> Integer.SIZE == 0, "its JSON lacks a number for " + field);
        return value;
    }

    private static void require(boolean holds, String cause) {
        if (!holds) {
            throw new IllegalArgumentException(cause);
        }
    }

    private static ShaderException malformed(FozEntry entry, Exception e) {
        return entry.damaged(
                e instanceof JsonProcessingException p ? p.getOriginalMessage() : String.valueOf(e.getMessage()));
    }
}
