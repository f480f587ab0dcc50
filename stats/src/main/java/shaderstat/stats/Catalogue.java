package shaderstat.stats;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import shaderstat.stats.Statistic.Direction;
import shaderstat.stats.Statistic.Kind;

/** The statistics that we know by name. The set is open: any other name is a cost, where lower is better. */
public final class Catalogue {
    private static final Catalogue STANDARD = load();

    private final Map<String, Statistic> bySpelling;

    private Catalogue(Map<String, Statistic> bySpelling) {
        this.bySpelling = bySpelling;
    }

    /** The built-in compiler's statistics and those of Mesa's Vulkan drivers. */
    public static Catalogue standard() {
        return STANDARD;
    }

    /** The statistic with this short name or driver's name, in any letter case and with any word separators. */
    public Statistic statistic(String name) {
        String key = normalise(name);
        Statistic known = bySpelling.get(key);
        if (known != null) {
            return known;
        }
        // Fossilize takes the same word as the sign that a driver's figure is an identifier.
        Kind kind = key.endsWith("hash") ? Kind.IGNORED : Kind.MEASURE;
        return new Statistic(name.strip(), key, Direction.LOWER, kind, false, Statistic.UNORDERED);
    }

    /** This catalogue with a user's statistic added, or with a known one given another direction or more names. */
    public Catalogue with(String name, Direction direction, Kind kind, List<String> aliases) {
        Statistic old = statistic(name);
        Statistic changed = new Statistic(old.name(), old.key(), direction, kind, old.isCount(), old.order());
        Map<String, Statistic> extended = new HashMap<>(bySpelling);
        for (Map.Entry<String, Statistic> entry : extended.entrySet()) {
            if (entry.getValue().key().equals(old.key())) {
                entry.setValue(changed);
            }
        }
        register(extended, changed, aliases);
        return new Catalogue(extended);
    }

    /** A name without its letter case and word separators. */
    public static String normalise(String name) {
        return Spelling.plain(name).replace(" ", "").replace("-", "");
    }

    /** Every spelling and what it means, equal for equal catalogues. */
    @Override
    public String toString() {
        return new TreeMap<>(bySpelling).toString();
    }

    private static void register(Map<String, Statistic> bySpelling, Statistic statistic, List<String> aliases) {
        bySpelling.put(statistic.key(), statistic);
        for (String alias : aliases) {
            bySpelling.put(normalise(alias), statistic);
        }
    }

    private static Catalogue load() {
        Map<String, Statistic> bySpelling = new HashMap<>();
        int order = 0;
        for (List<String> cells : Resources.table(Catalogue.class, "statistics.txt", 3)) {
            register(bySpelling, parse(cells, order++), cells.subList(3, cells.size()));
        }
        return new Catalogue(bySpelling);
    }

    private static Statistic parse(List<String> cells, int order) {
        String name = cells.get(0);
        Direction direction = Direction.valueOf(cells.get(1));
        String word = cells.get(2);
        boolean count = word.equals("COUNT");
        Kind kind = count || word.equals("REAL") ? Kind.MEASURE : Kind.valueOf(word);
        return new Statistic(name, normalise(name), direction, kind, count, order);
    }
}
