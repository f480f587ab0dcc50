package shaderstat.stats.importer;

import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import shaderstat.stats.RunTable;
import shaderstat.stats.Stages;
import shaderstat.stats.TableBuilder;

/** Renames the rows of a log, which has each file's path as it was typed and each stage as the driver prints it. */
final class RowNames {
    /** The app of the files at the top of a corpus. */
    private static final String TOP_APP = ".";

    private static final int MAX_ORDINAL_DIGITS = 8;

    private RowNames() {}

    /** Where one folder is, as the start of a path in a log and of a name in a run. */
    private record Roots(String inLog, String inRun) {}

    static RunTable withStages(RunTable log, Map<String, String> stages) {
        TableBuilder table = new TableBuilder();
        table.addAs(log, row -> {
            String stage = renumbered(log.stage(row), name -> stages.getOrDefault(name, name));
            table.row(log.app(row), log.shader(row), stage);
        });
        return table.build();
    }

    /** The log with the names that its shaders have in a run of the same files. */
    static RunTable asIn(RunTable log, RunTable run) {
        Roots roots = likeliestRoots(log, run);
        Map<String, String> stages = new HashMap<>();
        TableBuilder table = new TableBuilder();
        table.addAs(log, row -> {
            String path = path(log, row);
            String name =
                    path.startsWith(roots.inLog) ? roots.inRun + path.substring(roots.inLog.length()) : "../" + path;
            int slash = name.indexOf('/');
            String stage =
                    stages.computeIfAbsent(log.stage(row), printed -> renumbered(printed, StatisticsLine::shortStage));
            table.row(slash < 0 ? TOP_APP : name.substring(0, slash), name.substring(slash + 1), stage);
        });
        return table.build();
    }

    /** Each path of the log votes for the roots that make it the name with which it shares the longest end. */
    private static Roots likeliestRoots(RunTable log, RunTable run) {
        Map<String, String> rootByEnd = new HashMap<>();
        for (int row = 0; row < run.size(); row++) {
            String name = path(run, row);
            for (int at = 0; at >= 0; at = nextPart(name, at)) {
                rootByEnd.putIfAbsent(name.substring(at), name.substring(0, at));
            }
            rootByEnd.put(name, "");
        }
        Map<Roots, Integer> votes = new HashMap<>();
        Roots best = new Roots("", "");
        for (int row = 0; row < log.size(); row++) {
            String path = path(log, row);
            for (int at = 0; at >= 0; at = nextPart(path, at)) {
                String root = rootByEnd.get(path.substring(at));
                // Every app has a 1.shader_test, so a file's name alone says nothing of two folders.
                if (root != null && (root.isEmpty() || at == 0 || nextPart(path, at) >= 0)) {
                    Roots roots = new Roots(path.substring(0, at), root);
                    best = votes.merge(roots, 1, Integer::sum) > votes.getOrDefault(best, 0) ? roots : best;
                    break;
                }
            }
        }
        return best;
    }

    private static int nextPart(String path, int from) {
        int slash = path.indexOf('/', from);
        return slash < 0 ? -1 : slash + 1;
    }

    private static String path(RunTable table, int row) {
        String app = table.app(row);
        return app.isEmpty() || app.equals(TOP_APP) ? table.shader(row) : app + "/" + table.shader(row);
    }

    /** A variant keeps its number: {@code FRAG2} becomes {@code fs2}, but the 8 of {@code FS SIMD8} is no number. */
    private static String renumbered(String stage, UnaryOperator<String> rename) {
        int end = stage.length();
        while (end > 0 && stage.length() - end < MAX_ORDINAL_DIGITS && Character.isDigit(stage.charAt(end - 1))) {
            end--;
        }
        String name = stage.substring(0, end);
        if (end == stage.length() || name.isEmpty() || name.endsWith("SIMD") || name.endsWith(" vec")) {
            return rename.apply(stage);
        }
        return Stages.numbered(rename.apply(name.replace("#", "")), Integer.parseInt(stage.substring(end)));
    }
}
