package shaderstat.stats.git;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The renames that git finds below a folder of a checkout: the later name by the earlier, both from that folder. */
public final class Renames {
    private final Path folder;
    private final Map<String, String> firstNames = new HashMap<>();

    private Renames(Path folder) {
        this.folder = folder;
    }

    /**
     * From a commit to a later one, or to the work tree if {@code to} is empty. They are also followed commit by
     * commit, since a file that is moved in one and rewritten in the next has nothing in common at the two ends.
     */
    public static Map<String, String> between(Path folder, String from, String to) {
        Renames renames = new Renames(folder);
        renames.ask("log", "--reverse", "--topo-order", "--format=", from + ".." + (to.isEmpty() ? "HEAD" : to));
        if (to.isEmpty()) {
            renames.ask("diff", "--cached", "HEAD");
        }
        Map<String, String> stepwise = renames.take();
        if (to.isEmpty()) {
            renames.ask("diff", from);
        } else {
            renames.ask("diff", from, to);
        }
        renames.take().forEach(stepwise::putIfAbsent);
        return stepwise;
    }

    private void ask(String command, String... range) {
        List<String> arguments = new ArrayList<>(List.of(
                "--no-optional-locks",
                command,
                "-z",
                "--relative",
                "--find-renames",
                "--diff-filter=R",
                "--name-status"));
        arguments.addAll(List.of(range));
        arguments.add("--");
        Iterator<String> words = Arrays.asList(
                        Git.ask(folder, arguments.toArray(String[]::new)).split("\0", -1))
                .iterator();
        while (words.hasNext()) {
            if (words.next().strip().matches("R\\d+")) {
                String old = words.next();
                String first = firstNames.remove(old);
                firstNames.put(words.next(), first == null ? old : first);
            }
        }
    }

    private Map<String, String> take() {
        Map<String, String> lastNames = new HashMap<>();
        firstNames.forEach((last, first) -> lastNames.put(first, last));
        firstNames.clear();
        return lastNames;
    }
}
