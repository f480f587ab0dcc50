package shaderstat.harness.cache;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.harness.backend.Condition;
import shaderstat.harness.backend.Executable;
import shaderstat.harness.backend.Outcome;

/**
 * Packs outcomes into one block, which {@link BlockReader} unpacks. An option's name, a list of conditions or a list of
 * fields is spelled out where the block first has it, and is a number after that.
 */
final class BlockWriter {
    private static final int MAX_NUMBER_BYTES = 10;

    private final Map<Object, Integer> options = new HashMap<>();
    private final Map<Object, Integer> conditionLists = new HashMap<>();

    @SuppressWarnings("IdentityHashMapUsage") // Executables share their lists of fields.
    private final Map<Object, Integer> fieldLists = new IdentityHashMap<>();

    private byte[] bytes = new byte[1 << 12];
    private int length;

    @SuppressWarnings("EnumOrdinal") // Only the build that wrote a block reads it.
    void add(Fingerprint job, Outcome outcome) {
        number(job.high());
        number(job.low());
        number(outcome.status().ordinal());
        text(outcome.reason());
        if (isFirstMention(conditionLists, outcome.conditions())) {
            number(outcome.conditions().size());
            outcome.conditions().forEach(this::add);
        }
        number(outcome.executables().size());
        for (Executable executable : outcome.executables()) {
            add(executable);
        }
    }

    private void add(Condition condition) {
        if (isFirstMention(options, condition.option())) {
            text(condition.option());
        }
        number(condition.min());
        number(condition.max());
    }

    private void add(Executable executable) {
        text(executable.stage());
        text(executable.note());
        List<Executable.Field> fields = executable.fields();
        if (isFirstMention(fieldLists, fields)) {
            number(fields.size());
            for (Executable.Field field : fields) {
                text(field.statistic());
                number(field.real() ? 1 : 0);
            }
        }
        for (long value : executable.values()) {
            number(value);
        }
    }

    int size() {
        return length;
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, length);
    }

    private boolean isFirstMention(Map<Object, Integer> seen, Object item) {
        int next = seen.size();
        Integer known = seen.putIfAbsent(item, next);
        number(known == null ? next : known);
        return known == null;
    }

    private void text(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        number(utf8.length);
        reserve(utf8.length);
        System.arraycopy(utf8, 0, bytes, length, utf8.length);
        length += utf8.length;
    }

    /** Unsigned LEB128. */
    private void number(long value) {
        reserve(MAX_NUMBER_BYTES);
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            bytes[length++] = (byte) (rest | 0x80);
        }
        bytes[length++] = (byte) rest;
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}
