package shaderstat.stats.importer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.TableBuilder;
import shaderstat.stats.name.PathNames;

/**
 * Gives an app one name in two runs. A run's archives are named from its own paths alone, so that runs made in different
 * folders match; but then one more archive on a side can make {@code bloom} into {@code demos/bloom} or
 * {@code bloom.1}.
 */
public final class AppAlignment {
    private AppAlignment() {}

    /** {@code run}, with each app that {@code other} has under another name renamed to that name. */
    public static Run align(Run run, Run other) {
        if (isLog(run) && other.info().backend().equals(StatisticsFile.OPENGL)) {
            return new Run(run.info(), RowNames.asIn(run.table(), other.table()));
        }
        Map<String, String> names = newNames(run, other);
        return names.isEmpty() ? run : new Run(run.info(), renamed(run.table(), names));
    }

    /** For two runs of one back end: the names that {@link #align} changes, each with what it becomes. */
    public static Map<String, String> newNames(Run run, Run other) {
        return isLog(run) && isLog(other)
                ? byRoot(run.table().apps(), other.table().apps())
                : byPipelines(run.table(), other.table());
    }

    /** Whether the later of two runs takes the earlier one's names, and not the other way round. */
    public static boolean renamesAfter(Run before, Run after) {
        return isLog(after) && before.info().backend().equals(StatisticsFile.OPENGL);
    }

    private static boolean isLog(Run run) {
        return run.info().backend().equals(StatisticsFile.SHADER_DB);
    }

    private static RunTable renamed(RunTable table, Map<String, String> names) {
        return new TableBuilder().addAll(table).renameApps(names).build();
    }

    /** Two logs with no folder in common, but the same folders below their roots, were made in two checkouts. */
    private static Map<String, String> byRoot(List<String> apps, List<String> others) {
        Set<String> wanted = new HashSet<>(others);
        if (!Collections.disjoint(wanted, apps)) {
            return Map.of();
        }
        int root = PathNames.commonFolder(apps).length();
        String otherRoot = PathNames.commonFolder(others);
        Map<String, String> names = new HashMap<>();
        for (String app : apps) {
            names.put(app, otherRoot + app.substring(root));
        }
        return Collections.disjoint(wanted, names.values()) ? Map.of() : names;
    }

    /** Of the unmatched apps whose archives' names begin alike, pairs those that share the most pipelines. */
    private static Map<String, String> byPipelines(RunTable table, RunTable other) {
        Map<String, Set<String>> unmatched = pipelinesOfUnmatchedApps(table, other);
        Map<String, Set<String>> candidates = pipelinesOfUnmatchedApps(other, table);
        Map<String, List<String>> candidatesByTitle = new HashMap<>();
        for (String candidate : candidates.keySet()) {
            candidatesByTitle
                    .computeIfAbsent(title(candidate), title -> new ArrayList<>())
                    .add(candidate);
        }
        List<Match> matches = new ArrayList<>();
        for (Map.Entry<String, Set<String>> app : unmatched.entrySet()) {
            for (String candidate : candidatesByTitle.getOrDefault(title(app.getKey()), List.of())) {
                Set<String> shared = new HashSet<>(app.getValue());
                shared.retainAll(candidates.getOrDefault(candidate, Set.of()));
                matches.add(new Match(app.getKey(), candidate, shared.size()));
            }
        }
        Collections.sort(matches);
        Map<String, String> names = new HashMap<>();
        Set<String> taken = new HashSet<>();
        for (Match match : matches) {
            if (match.shared() > 0 && !names.containsKey(match.app()) && taken.add(match.otherApp())) {
                names.put(match.app(), match.otherApp());
            }
        }
        return names;
    }

    private record Match(String app, String otherApp, int shared) implements Comparable<Match> {
        @Override
        public int compareTo(Match that) {
            int order = Integer.compare(that.shared, shared);
            order = order != 0 ? order : app.compareTo(that.app);
            return order != 0 ? order : otherApp.compareTo(that.otherApp);
        }
    }

    private static Map<String, Set<String>> pipelinesOfUnmatchedApps(RunTable table, RunTable other) {
        Map<String, Set<String>> pipelines = new HashMap<>();
        for (String app : table.apps()) {
            if (Collections.binarySearch(other.apps(), app) < 0) {
                pipelines.put(app, new HashSet<>());
            }
        }
        for (int row = 0; row < table.size() && !pipelines.isEmpty(); row++) {
            Set<String> hashes = pipelines.get(table.app(row));
            if (hashes != null && table.isPipeline(row)) {
                hashes.add(table.shader(row));
            }
        }
        return pipelines;
    }

    /** The file's name up to its first dot. */
    private static String title(String app) {
        String file = app.substring(app.lastIndexOf('/') + 1);
        int dot = file.indexOf('.');
        return dot < 0 ? file : file.substring(0, dot);
    }
}
