package shaderstat.stats.history;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo.Origin;
import shaderstat.stats.git.Git;

/** The user's project as GitLab's and GitHub's variables describe it, and otherwise as git does. */
public record Checkout(Path folder, Map<String, String> environment) {

    public static Checkout here() {
        return new Checkout(Path.of(""), System.getenv());
    }

    /** For a run that reads no shaders. */
    public Origin origin(@Nullable String givenCommit, @Nullable String givenBranch, List<String> givenLabels) {
        return origin(givenCommit, givenBranch, givenLabels, List.of(), name -> false);
    }

    /**
     * The origin of a run made now. What the user gave comes first, and their labels are joined by the CI's.
     *
     * @param isRead whether the run reads a file of its {@code corpus} that has this name
     */
    public Origin origin(
            @Nullable String givenCommit,
            @Nullable String givenBranch,
            List<String> givenLabels,
            List<Path> corpus,
            Predicate<String> isRead) {
        String commit = givenCommit != null ? givenCommit : variable("CI_COMMIT_SHA", "GITHUB_SHA");
        String branch = givenBranch != null ? givenBranch : ciBranch();
        boolean needsCommit = givenCommit == null && commit.isEmpty();
        boolean needsBranch = givenBranch == null && branch.isEmpty();
        if (needsCommit || needsBranch) {
            String[] head =
                    Git.ask(folder, "rev-parse", "HEAD", "--abbrev-ref", "HEAD").split("\n", -1);
            commit = needsCommit ? head[0] : commit;
            branch = needsBranch && head.length > 1 && !head[1].equals("HEAD") ? head[1] : branch;
        }
        Set<String> labels = new LinkedHashSet<>(givenLabels);
        labels.addAll(ciLabels());
        if (needsCommit
                && !commit.isEmpty()
                && (hasEdits() || corpus.stream().anyMatch(path -> hasNewFiles(path, isRead)))) {
            labels.add(Origin.MODIFIED);
        }
        return new Origin(commit, branch, List.copyOf(labels));
    }

    private boolean hasEdits() {
        return !Git.ask(folder, "--no-optional-locks", "status", "--porcelain", "--untracked-files=no")
                .isEmpty();
    }

    /** A corpus of which git tracks nothing is the same for every commit, and no edit. */
    private boolean hasNewFiles(Path corpus, Predicate<String> isRead) {
        return listFiles(corpus, "--others").anyMatch(isRead)
                && listFiles(corpus, "--cached").anyMatch(isRead);
    }

    private Stream<String> listFiles(Path below, String which) {
        String names = Git.ask(
                folder, "--literal-pathspecs", "ls-files", "-z", which, "--exclude-standard", "--", below.toString());
        return Stream.of(names.split("\0", -1));
    }

    private String ciBranch() {
        String branch = variable("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME", "CI_COMMIT_BRANCH", "GITHUB_HEAD_REF");
        return branch.isEmpty() ? githubRef("refs/heads/") : branch;
    }

    private List<String> ciLabels() {
        List<String> labels = new ArrayList<>();
        if (variable("CI_PIPELINE_SOURCE", "GITHUB_EVENT_NAME").equals("schedule")) {
            labels.add("scheduled");
        }
        if (!variable("CI_MERGE_REQUEST_IID", "GITHUB_BASE_REF").isEmpty()) {
            labels.add(Origin.MERGE_REQUEST);
        }
        String tag = environment.getOrDefault("CI_COMMIT_TAG", githubRef("refs/tags/"));
        if (!tag.isEmpty()) {
            labels.add(tag);
        }
        return labels;
    }

    private String githubRef(String prefix) {
        String ref = variable("GITHUB_REF");
        return ref.startsWith(prefix) ? ref.substring(prefix.length()) : "";
    }

    /** The commit from which the merge request that CI is running for parts from its target. */
    String mergeRequestBase() {
        // In a merged-results pipeline HEAD has the whole target in it, and then GitLab sets the first of these.
        String given = variable("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "CI_MERGE_REQUEST_DIFF_BASE_SHA");
        if (!given.isEmpty()) {
            return given;
        }
        String target = variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "GITHUB_BASE_REF", "CI_DEFAULT_BRANCH");
        if (target.isEmpty()) {
            throw new InputException("merge-base: no CI variable names the target branch; write merge-base:BRANCH");
        }
        return mergeBase(target);
    }

    String mergeBase(String target) {
        for (String ref : List.of(target, "origin/" + target)) {
            String base = Git.ask(folder, "merge-base", "--", "HEAD", ref);
            if (!base.isEmpty()) {
                return base;
            }
        }
        throw new InputException("git finds no merge base of HEAD and '" + target
                + "'; in a shallow clone, fetch that branch and more history");
    }

    /** The first of these that is set and not empty, or else empty. */
    private String variable(String... names) {
        for (String name : names) {
            String value = environment.getOrDefault(name, "");
            if (!value.isEmpty()) {
                return value;
            }
        }
        return "";
    }
}
