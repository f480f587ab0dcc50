package shaderstat.harness.compare;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.commit.Places;
import shaderstat.harness.CorpusSource;
import shaderstat.stats.RunInfo.Origin;
import shaderstat.stats.git.BaseCommit;
import shaderstat.stats.git.Git;
import shaderstat.stats.git.Renames;

/**
 * The commits that the two sides of a comparison stand for.
 *
 * @param top the top folder of their checkout; null where the side before is no commit
 */
record Commits(
        CorpusSource sourceBefore,
        CorpusSource sourceAfter,
        @Nullable Path top,
        Origin before,
        Origin after) {
    private static final Origin NONE = new Origin("", "", List.of(Origin.SCRATCH));

    static Commits of(CorpusSource before, CorpusSource after) {
        BaseCommit base = before.commit().isEmpty()
                ? null
                : BaseCommit.find(before.commit(), before.paths().get(0), Path.of(""))
                        .orElse(null);
        if (base == null) {
            return new Commits(before, after, null, NONE, NONE);
        }
        Path top = base.top();
        boolean onDisk = after.commit().isEmpty();
        Origin now = new Origin(Git.commit(top, onDisk ? "HEAD" : after.commit()), "", NONE.labels());
        if (onDisk
                && !Git.ask(top, "--no-optional-locks", "status", "--porcelain", "--untracked-files=no")
                        .isEmpty()) {
            now = now.withLabels(List.of(Origin.MODIFIED));
        }
        return new Commits(before, after, top, new Origin(base.hash(), "", NONE.labels()), now);
    }

    boolean isAfterOnDisk() {
        return sourceAfter.commit().isEmpty();
    }

    /** A series names its commits itself, and its blocks go into their messages. */
    List<String> notes() {
        if (top == null || !isAfterOnDisk()) {
            return List.of();
        }
        String branch = sourceBefore.branch();
        return List.of("Compared commit " + before.shortCommit()
                + (branch.isEmpty() ? "" : ", the merge base with " + branch + ",") + " with the work tree at commit "
                + after.shortCommit() + ".");
    }

    /** Below some paths of the work tree, and named from them. One inside a submodule has the history of that. */
    Map<String, String> renames(List<Path> paths) {
        Map<String, String> renames = new HashMap<>();
        for (Path path : top == null ? List.<Path>of() : paths) {
            Path root = SideFiles.rootOf(path);
            if (Files.isDirectory(root)) {
                renames.putAll(Renames.between(
                        root, commitAt(root, before.commit()), isAfterOnDisk() ? "" : commitAt(root, after.commit())));
            }
        }
        return renames;
    }

    private String commitAt(Path folder, String commit) {
        Path repository = Objects.requireNonNull(top);
        String own = commit;
        Path inner = repository;
        for (Path part : repository.relativize(folder)) {
            inner = inner.resolve(part);
            if (!inner.equals(repository) && Files.exists(inner.resolve(".git"))) {
                own = Git.ask(repository, "rev-parse", "--verify", own + ":" + Places.nameOf(inner, repository));
                repository = inner;
            }
        }
        return own;
    }
}
