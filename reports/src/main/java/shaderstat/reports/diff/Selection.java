package shaderstat.reports.diff;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;
import shaderstat.stats.RunTable;
import shaderstat.stats.Stages;
import shaderstat.stats.Statistic;

/** The apps, stages and statistics to look at, as the user typed them. An empty list means all. */
public record Selection(List<String> apps, List<String> stages, List<String> statistics) {
    public static final Selection ALL = new Selection(List.of(), List.of(), List.of());

    /** Whether a typed name means this statistic: any of its spellings, in any letter case. */
    public static boolean names(String typed, Statistic statistic) {
        return Catalogue.normalise(typed).equals(Catalogue.normalise(statistic.name()))
                || Catalogue.standard().statistic(typed).key().equals(statistic.key());
    }

    boolean includes(Statistic statistic) {
        for (String typed : statistics) {
            if (names(typed, statistic)) {
                return true;
            }
        }
        return statistics.isEmpty();
    }

    /** Whether a file below the root of the corpus may hold selected shaders. One that lies in no app may. */
    public boolean includesFile(String name) {
        int slash = name.indexOf('/');
        return apps.isEmpty() || slash < 0 || name.startsWith(".") || apps.contains(name.substring(0, slash));
    }

    /** For each row of the table, whether it is selected. */
    boolean[] rowsOf(RunTable table) {
        boolean[] selected = new boolean[table.size()];
        if (apps.isEmpty() && stages.isEmpty()) {
            Arrays.fill(selected, true);
            return selected;
        }
        // A log has "FS" where a run has "fs", and either may be typed.
        Set<String> spellings = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String stage : stages) {
            spellings.addAll(List.of(stage, Stages.shortName(stage)));
        }
        for (int row = 0; row < selected.length; row++) {
            selected[row] = (apps.isEmpty() || apps.contains(table.app(row)))
                    && (stages.isEmpty() || spellings.contains(table.stage(row)));
        }
        return selected;
    }

    /** For the end of a message that says nothing was found. */
    String atStages() {
        return stages.isEmpty() ? "" : " at stage " + String.join(", ", stages);
    }

    /** Refuses an app that none of the tables has, since a slip would quietly shrink the comparison. */
    void checkApps(RunTable... tables) {
        if (apps.isEmpty()) {
            return;
        }
        Set<String> known = new TreeSet<>();
        for (RunTable table : tables) {
            known.addAll(table.apps());
        }
        for (String app : apps) {
            if (!known.contains(app)) {
                throw new InputException("--apps: there is no app '" + app + "'", app, known);
            }
        }
    }
}
