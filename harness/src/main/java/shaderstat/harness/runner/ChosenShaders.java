package shaderstat.harness.runner;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import shaderstat.corpus.job.Job;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Row;
import shaderstat.stats.InputException;
import shaderstat.stats.RunTable;
import shaderstat.stats.TableBuilder;
import shaderstat.stats.name.Glob;

/**
 * Some shaders by name, to which a command is narrowed. A pipeline's stages are compiled together, so naming one takes
 * them all.
 */
public final class ChosenShaders {
    private static final int MAX_BYTES = 256 << 20;
    private static final int MAX_PATTERNS = 1000;

    /** Each name or pattern, with where it was written. */
    private final Map<String, String> places = new LinkedHashMap<>();

    private final boolean isTyped;

    private ChosenShaders(boolean isTyped) {
        this.isTyped = isTyped;
    }

    /** A name on each line: {@code app/shader/stage}, {@code app/shader}, a pipeline's hash, or a pattern. */
    public static ChosenShaders read(Path file) throws IOException {
        byte[] bytes;
        // It may be a pipe, which has no size.
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MAX_BYTES + 1);
        }
        if (bytes.length > MAX_BYTES) {
            throw new InputException(file + " is past the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
        ChosenShaders list = new ChosenShaders(true);
        int number = 0;
        for (String line : new String(bytes, StandardCharsets.UTF_8).lines().toList()) {
            number++;
            // A spreadsheet adds a byte order mark, and quotes around a name with a comma.
            String name = line.replace("\uFEFF", "")
                    .strip()
                    .replaceFirst("^\"(.*)\"$", "$1")
                    .replace('\\', '/');
            if (!name.isEmpty() && !name.startsWith("#")) {
                list.places.putIfAbsent(name, file + ":" + number);
            }
        }
        if (list.places.keySet().stream().filter(name -> name.contains("*")).count() > MAX_PATTERNS) {
            throw new InputException(file + " is past the limit of " + MAX_PATTERNS + " patterns");
        }
        return list;
    }

    /** The shaders that were affected, came, went, broke or were mended. */
    public static ChosenShaders differing(List<Diff> diffs) {
        List<Row> rows = new ArrayList<>();
        for (Diff diff : diffs) {
            for (int pair : diff.affectedPairs()) {
                rows.add(diff.beforeRow(pair));
                rows.add(diff.afterRow(pair));
            }
            rows.addAll(diff.uncompared().lost());
            rows.addAll(diff.uncompared().gained());
        }
        return of(rows);
    }

    public static ChosenShaders of(List<Row> rows) {
        ChosenShaders list = new ChosenShaders(false);
        for (Row row : rows) {
            list.places.put(row.app() + "/" + row.shader(), "");
        }
        return list;
    }

    public boolean isEmpty() {
        return places.isEmpty();
    }

    /** The rows of the shaders that a list which was made of rows does not have. */
    public RunTable othersOf(RunTable table) {
        return new TableBuilder()
                .addAll(table, row -> !places.containsKey(table.app(row) + "/" + table.shader(row)))
                .build();
    }

    /** The listed jobs of each state of a corpus. A typed name that none of them has is a mistake. */
    public List<List<Job>> select(List<List<Job>> states) {
        Set<String> found = new HashSet<>();
        List<List<Job>> selected = match(states, found);
        places.forEach((name, place) -> {
            if (isTyped && !found.contains(name)) {
                throw new InputException(place + ": the corpus has no shader '" + name
                        + "'; each line holds one name, such as app/shader/stage");
            }
        });
        if (found.isEmpty() && !places.isEmpty()) {
            throw new InputException("the corpus has none of the shaders that differ, such as "
                    + places.keySet().iterator().next());
        }
        return selected;
    }

    /** The listed jobs, of which there may be none. */
    public List<Job> among(List<Job> jobs) {
        return match(List.of(jobs), new HashSet<>()).get(0);
    }

    private List<List<Job>> match(List<List<Job>> states, Set<String> found) {
        Map<String, List<String>> byJob = new HashMap<>();
        Map<String, Glob> patterns = new LinkedHashMap<>();
        Set<String> apps = new HashSet<>();
        states.forEach(jobs -> jobs.forEach(job -> apps.add(job.app())));
        for (String name : places.keySet()) {
            if (isTyped && name.contains("*")) {
                patterns.put(name, Glob.ofShaders(name));
            } else {
                keysOf(name, apps).forEach(key -> byJob.computeIfAbsent(key, unused -> new ArrayList<>())
                        .add(name));
            }
        }
        List<List<Job>> selected = new ArrayList<>();
        for (List<Job> jobs : states) {
            List<Job> listed = new ArrayList<>();
            for (Job job : jobs) {
                List<String> names = namesOf(job, byJob, patterns);
                found.addAll(names);
                if (!names.isEmpty()) {
                    listed.add(job);
                }
            }
            selected.add(listed);
        }
        return selected;
    }

    /** A driver names stages in its own way, and a replay's file may name an app in another way than the corpus does. */
    private List<String> keysOf(String name, Set<String> apps) {
        List<String> keys = new ArrayList<>(List.of(name));
        if (isTyped && name.contains("/")) {
            keys.add(name.substring(0, name.lastIndexOf('/')));
        }
        // A comparison also has rows for a shader at other values of its constants, which no scan gives.
        for (int end = name.length(); !isTyped && name.lastIndexOf('@', end - 1) > 0; ) {
            end = Math.max(name.lastIndexOf('@', end - 1), name.lastIndexOf(',', end - 1));
            keys.add(name.substring(0, end));
        }
        for (String key : List.copyOf(keys)) {
            int slash = key.lastIndexOf('/');
            if (slash < 0 || !apps.contains(key.substring(0, slash))) {
                keys.add(key.substring(slash + 1).toLowerCase(Locale.ROOT));
            }
        }
        return keys;
    }

    private static List<String> namesOf(Job job, Map<String, List<String>> byJob, Map<String, Glob> patterns) {
        String key = job.name();
        List<String> names = new ArrayList<>(byJob.getOrDefault(key, List.of()));
        if (job.recorded() != null) {
            names.addAll(byJob.getOrDefault(job.shader(), List.of()));
        }
        patterns.forEach((text, pattern) -> {
            if (pattern.matches(key)
                    || job.stages().stream().anyMatch(stage -> pattern.matches(key + "/" + stage.label()))) {
                names.add(text);
            }
        });
        return names;
    }
}
