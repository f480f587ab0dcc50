package shaderstat.harness.cache;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.harness.backend.Condition;
import shaderstat.harness.backend.Executable;
import shaderstat.harness.backend.Outcome;
import shaderstat.stats.Status;

/** Unpacks what a {@link BlockWriter} of this same format packed. The block's checksum has been tested. */
final class BlockReader {
    private static final Status[] STATUSES = Status.values();

    private final List<String> options = new ArrayList<>();
    private final List<List<Condition>> conditionLists = new ArrayList<>();
    private final List<List<Executable.Field>> fieldLists = new ArrayList<>();
    private final byte[] bytes;
    private int at;

    BlockReader(byte[] bytes) {
        this.bytes = bytes;
    }

    void forEach(BiConsumer<Fingerprint, Outcome> entries) {
        while (at < bytes.length) {
            entries.accept(new Fingerprint(number(), number()), outcome());
        }
    }

    private Outcome outcome() {
        Status status = STATUSES[count()];
        String reason = text();
        int list = count();
        if (list == conditionLists.size()) {
            conditionLists.add(conditions());
        }
        Executable[] executables = new Executable[count()];
        for (int i = 0; i < executables.length; i++) {
            executables[i] = executable();
        }
        return new Outcome(status, reason, List.of(executables), conditionLists.get(list));
    }

    private List<Condition> conditions() {
        Condition[] conditions = new Condition[count()];
        for (int i = 0; i < conditions.length; i++) {
            int option = count();
            if (option == options.size()) {
                options.add(text());
            }
            conditions[i] = new Condition(options.get(option), number(), number());
        }
        return List.of(conditions);
    }

    private Executable executable() {
        String stage = text();
        String note = text();
        int list = count();
        if (list == fieldLists.size()) {
            Executable.Field[] fields = new Executable.Field[count()];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = new Executable.Field(text(), number() != 0);
            }
            fieldLists.add(List.of(fields));
        }
        long[] values = new long[fieldLists.get(list).size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = number();
        }
        return new Executable(stage, note, fieldLists.get(list), values);
    }

    private String text() {
        int length = count();
        at += length;
        return length == 0 ? "" : new String(bytes, at - length, length, StandardCharsets.UTF_8);
    }

    private int count() {
        return (int) number();
    }

    private long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte part = bytes[at++];
            value |= (part & 0x7fL) << shift;
            if (part >= 0) {
                return value;
            }
        }
    }
}
