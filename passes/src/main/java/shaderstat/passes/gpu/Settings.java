package shaderstat.passes.gpu;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeSet;
import shaderstat.ir.toml.TomlTable;
import shaderstat.passes.ConfigException;

/** One table of a model, as the files of an {@code extends} chain give it together. Errors name the file at fault. */
final class Settings {
    /** The most derived first. */
    private final List<TomlTable> layers;

    Settings(List<TomlTable> layers) {
        this.layers = layers;
    }

    Settings table(String key) {
        List<TomlTable> tables = new ArrayList<>(layers.size());
        for (TomlTable layer : layers) {
            tables.add(layer.table(key));
        }
        return new Settings(tables);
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

    Collection<String> keys() {
        TreeSet<String> keys = new TreeSet<>();
        for (TomlTable layer : layers) {
            keys.addAll(layer.keys());
        }
        return keys;
    }

    int integer(String key, int min, int max) {
        return owner(key).integer(key, min, max);
    }

    boolean flag(String key) {
        return owner(key).bool(key, false);
    }

    /** The entries of {@code known} that a list of names picks. */
    <T> List<T> choices(String key, Map<String, T> known) {
        TomlTable owner = owner(key);
        List<T> chosen = new ArrayList<>();
        for (String name : owner.strings(key)) {
            T choice = known.get(name);
            if (choice == null) {
                throw new ConfigException(owner.place(key) + ": unknown name '" + name + "'", name, known.keySet());
            }
            chosen.add(choice);
        }
        return chosen;
    }

    /** Appends a {@code key = value} line for every setting below {@code key}, in a fixed order. */
    void print(String prefix, String key, StringBuilder out) {
        Object value = owner(key).value(key);
        if (value instanceof TomlTable) {
            Settings inner = table(key);
            for (String innerKey : inner.keys()) {
                inner.print(prefix + key + ".", innerKey, out);
            }
        } else {
            out.append(prefix).append(key).append(" = ").append(literal(value)).append('\n');
        }
    }

    private static String literal(Object value) {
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
