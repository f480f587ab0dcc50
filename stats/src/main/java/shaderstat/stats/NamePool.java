package shaderstat.stats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the distinct app names, or stage names, of a table that is being built. */
final class NamePool {
    private final Map<String, Integer> numbers = new HashMap<>();

    int number(String name) {
        Integer known = numbers.get(name);
        if (known != null) {
            return known;
        }
        numbers.put(name, numbers.size());
        return numbers.size() - 1;
    }

    /** Changes names, and the rows' numbers with them. */
    void rename(Map<String, String> newNames, int[] rowNumbers, int rows) {
        Map<String, Integer> old = new HashMap<>(numbers);
        numbers.clear();
        int[] changed = new int[old.size()];
        for (Map.Entry<String, Integer> entry : old.entrySet()) {
            changed[entry.getValue()] = number(newNames.getOrDefault(entry.getKey(), entry.getKey()));
        }
        renumber(rowNumbers, rows, changed);
    }

    /** Returns the names in sorted order, and changes each row's number to its name's place in that list. */
    List<String> sort(int[] rowNumbers, int rows) {
        List<String> sorted = new ArrayList<>(numbers.keySet());
        sorted.sort(null);
        int[] place = new int[sorted.size()];
        for (int i = 0; i < place.length; i++) {
            place[number(sorted.get(i))] = i;
        }
        renumber(rowNumbers, rows, place);
        return List.copyOf(sorted);
    }

    private static void renumber(int[] rowNumbers, int rows, int[] changed) {
        for (int row = 0; row < rows; row++) {
            rowNumbers[row] = changed[rowNumbers[row]];
        }
    }
}
