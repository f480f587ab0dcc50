package shaderstat.passes.gpu;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeSet;
import shaderstat.stats.InputException;
import shaderstat.stats.toml.TomlTable;

/**
 * One table of a model, as the files of an {@code extends} chain give it together. An entry replaces the inherited one
 * whole, and an error names the file at fault.
 */
final class Settings {
    private final String name;

    /** The most derived first. */
    private final List<TomlTable> layers = new ArrayList<>();

    Settings(List<TomlTable> files, String name) {
        this.name = name;
        for (TomlTable file : files) {
            layers.add(file.table(name));
        }
    }

    Settings allowOnly(Collection<String> keys) {
        for (TomlTable layer : layers) {
            layer.allowOnly(keys);
        }
        return this;
    }

    /** The layer whose value counts; for a key that none has, the one that should have it. */
    TomlTable owner(String key) {
        for (TomlTable layer : layers) {
            if (layer.has(key)) {
                return layer;
            }
        }
        return layers.get(0);
    }

    /** Of two keys, the one that a more derived file has set, and so the likelier to be at fault. */
    String newer(String first, String second) {
        return layers.indexOf(owner(first)) <= layers.indexOf(owner(second)) ? first : second;
    }

    Collection<String> keys() {
        TreeSet<String> keys = new TreeSet<>();
        for (TomlTable layer : layers) {
            keys.addAll(layer.keys());
        }
        return keys;
    }

    boolean flag(String key) {
        return owner(key).bool(key, false);
    }

    /** The entries of {@code known} that a list of names picks. */
    <T> List<T> choices(String key, Map<String, T> known) {
        TomlTable owner = owner(key);
        List<T> chosen = new ArrayList<>();
        for (String typed : owner.strings(key)) {
            T choice = known.get(typed);
            if (choice == null) {
                throw new InputException(owner.place(key) + ": unknown name '" + typed + "'", typed, known.keySet());
            }
            chosen.add(choice);
        }
        return chosen;
    }

    /** Appends the table as TOML, in an order that does not depend on how the files were written. */
    void print(StringBuilder out) {
        out.append('[').append(name).append("]\n");
        for (String key : keys()) {
            out.append(key).append(" = ").append(literal(owner(key).value(key))).append('\n');
        }
    }

    private static String literal(Object value) {
        if (value instanceof TomlTable table) {
            StringJoiner fields = new StringJoiner(", ", "{ ", " }");
            for (String key : new TreeSet<>(table.keys())) {
                fields.add(key + " = " + literal(table.value(key)));
            }
            return fields.toString();
        }
        if (value instanceof List<?> items) {
            StringJoiner list = new StringJoiner(", ", "[", "]");
            for (Object item : items) {
                list.add(literal(item));
            }
            return list.toString();
        }
        // Validation has left only names from our own tables, which need no escaping.
        return value instanceof String ? "\"" + value + "\"" : value.toString();
    }
}
