package shaderstat.harness;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.Statistic;
import shaderstat.stats.Statistic.Direction;
import shaderstat.stats.Statistic.Kind;
import shaderstat.stats.toml.TomlTable;

/** The {@code [statistics.NAME]} tables, with which a project extends the catalogue. */
final class StatisticsConfig {
    private static final List<Kind> KINDS = List.of(Kind.MEASURE, Kind.INFORMATIONAL, Kind.IGNORED);

    private StatisticsConfig() {}

    static Catalogue read(TomlTable statistics) {
        Catalogue catalogue = Catalogue.standard();
        for (String name : statistics.keys()) {
            TomlTable entry = statistics.table(name).allowOnly("better", "kind", "aliases");
            Statistic known = catalogue.statistic(name);
            Direction better = choice(entry, "better", Arrays.asList(Direction.values()), known.direction());
            Kind kind = choice(entry, "kind", known.isHash() ? List.of(Kind.IGNORED) : KINDS, known.kind());
            catalogue = catalogue.with(name, better, kind, entry.strings("aliases"));
        }
        return catalogue;
    }

    private static <T extends Enum<T>> T choice(TomlTable table, String key, List<T> choices, T fallback) {
        if (!table.has(key)) {
            return fallback;
        }
        String typed = table.string(key);
        List<String> words = choices.stream()
                .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                .toList();
        int index = words.indexOf(typed.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new InputException(table.place(key) + ": unknown value '" + typed + "'", typed, words);
        }
        return choices.get(index);
    }
}
