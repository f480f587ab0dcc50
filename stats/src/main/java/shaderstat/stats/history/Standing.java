package shaderstat.stats.history;

import java.nio.file.Path;
import java.util.List;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunInfo.Corpus;
import shaderstat.stats.RunInfo.Origin;

/** How far a run stands for its commit. Only one that is {@link #COMMITTED} is fit to be a baseline. */
public enum Standing {
    SHARD("", "a shard"),
    COMPARISON(Origin.SCRATCH, "a side of a comparison"),
    PARTIAL(Origin.PARTIAL, "of part of the corpus"),
    MERGE_REQUEST(Origin.MERGE_REQUEST, "of a merge request"),
    MODIFIED(Origin.MODIFIED, "of uncommitted edits"),
    COMMITTED("", "of a commit");

    private final String label;
    private final String description;

    Standing(String label, String description) {
        this.label = label;
        this.description = description;
    }

    /** A run is also partial if one of {@code others} measured more of the same commit, whatever narrowed it. */
    public static Standing of(RunInfo run, List<RunInfo> others) {
        Standing own = of(run);
        if (own == COMMITTED && !run.origin().commit().isEmpty()) {
            for (RunInfo other : others) {
                if (other.origin().commit().equals(run.origin().commit())
                        && other.gpu().equals(run.gpu())
                        && other.backend().equals(run.backend())
                        && of(other) == COMMITTED
                        && covers(other.corpus(), run.corpus())
                        && !covers(run.corpus(), other.corpus())) {
                    return PARTIAL;
                }
            }
        }
        return own;
    }

    private static Standing of(RunInfo run) {
        if (!run.shard().isWhole()) {
            return SHARD;
        }
        for (Standing standing : values()) {
            if (!standing.label.isEmpty() && run.origin().labels().contains(standing.label)) {
                return standing;
            }
        }
        return COMMITTED;
    }

    /** Whether {@code wide} takes every file that {@code narrow} does, as far as their descriptions show. */
    private static boolean covers(Corpus wide, Corpus narrow) {
        for (String path : narrow.paths()) {
            if (wide.paths().stream().noneMatch(root -> Path.of(path).startsWith(root))) {
                return false;
            }
        }
        boolean includes = wide.includes().isEmpty()
                || (!narrow.includes().isEmpty() && wide.includes().containsAll(narrow.includes()));
        return !narrow.paths().isEmpty() && includes && narrow.excludes().containsAll(wide.excludes());
    }

    /** Refuses to gate two runs if the shaders that only one of them was given would pass for added or removed. */
    public static void requireGateable(RunInfo before, RunInfo after) {
        String runs = "cannot gate '" + after.name() + "' against '" + before.name() + "': ";
        if (!before.shard().equals(after.shard())) {
            RunInfo shard = before.shard().isWhole() ? after : before;
            throw new InputException(runs + "'" + shard.name() + "' is shard " + shard.shard()
                    + " only; join the shards with 'shaderstat merge' first");
        }
        if (of(before) == PARTIAL && (of(after) != PARTIAL || !covers(before.corpus(), after.corpus()))) {
            throw new InputException(runs + "'" + before.name() + "' is " + PARTIAL.description
                    + ", so the other shaders have no baseline; run them all");
        }
    }

    /** The label that gives a run this standing, or empty. */
    public String label() {
        return label;
    }

    /** Completes "the run is ...". */
    public String description() {
        return description;
    }
}
