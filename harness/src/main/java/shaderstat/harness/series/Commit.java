package shaderstat.harness.series;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import shaderstat.stats.InputException;
import shaderstat.stats.git.Git;

/** A commit of the user's repository. */
public record Commit(String hash, Instant time, String subject) {
    private static final int MAX_COMMITS = 10_000;
    private static final int SHORT_DIGITS = 10;

    /**
     * The commits of {@code BASE..HEAD} along first parents, oldest first, after the one that they start from. That is
     * not {@code BASE} where it has moved on since.
     */
    public static List<Commit> range(Path folder, String range) {
        String base = resolve(folder, baseOf(range));
        String head = resolve(folder, headOf(range));
        List<Commit> commits = log(folder, MAX_COMMITS + 1, base + ".." + head);
        if (commits.isEmpty()) {
            throw new InputException(range + " holds no commit; the older one comes first, as in main..HEAD");
        }
        if (commits.size() > MAX_COMMITS) {
            throw new InputException(range + " is past the limit of " + MAX_COMMITS + " commits");
        }
        List<Commit> start = log(folder, 1, commits.get(commits.size() - 1).hash + "^");
        if (start.isEmpty()) {
            throw new InputException(
                    range + ": git finds no commit that the two ends share; in a shallow clone, fetch more history");
        }
        commits.addAll(start);
        Collections.reverse(commits);
        return commits;
    }

    /** The branch that a range ends on, or empty. */
    public static String branchOf(Path folder, String range) {
        String ref =
                Git.ask(folder, "rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", headOf(range));
        return ref.matches("refs/(heads|remotes)/.*") ? ref.replaceFirst("refs/(heads|remotes/[^/]+)/", "") : "";
    }

    public static String baseOf(String range) {
        return range.split("\\.{2,3}", 2)[0];
    }

    private static String headOf(String range) {
        String[] ends = range.split("\\.{2,3}", 2);
        return ends.length < 2 || ends[1].isEmpty() ? "HEAD" : ends[1];
    }

    private static String resolve(Path folder, String ref) {
        String hash = Git.commit(folder, ref);
        if (hash.isEmpty()) {
            throw new InputException("git knows no commit '" + ref + "' here; a range is written BASE..HEAD");
        }
        return hash;
    }

    private static List<Commit> log(Path folder, int limit, String revisions) {
        List<Commit> commits = new ArrayList<>();
        String log = Git.ask(
                folder,
                "log",
                "--no-show-signature",
                "--first-parent",
                "-" + limit,
                "--format=%H %ct %s",
                revisions,
                "--");
        for (String line : log.isEmpty() ? new String[0] : log.split("\n", -1)) {
            String[] fields = line.split(" ", 3);
            commits.add(new Commit(
                    fields[0], Instant.ofEpochSecond(Long.parseLong(fields[1])), fields.length > 2 ? fields[2] : ""));
        }
        return commits;
    }

    public String shortHash() {
        return hash.substring(0, SHORT_DIGITS);
    }

    @Override
    public String toString() {
        return shortHash() + " " + subject;
    }
}
