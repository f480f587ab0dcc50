package shaderstat.stats.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunSelector;
import shaderstat.stats.RunSelector.Kind;
import shaderstat.stats.store.StoredRun;

/** Finds the run that a selector means. It never steps from one GPU or back end to another, nor onto a shard. */
public final class RunHistory {
    private final List<RunInfo> newestFirst = new ArrayList<>();
    private final Checkout checkout;

    /** {@code runs} are oldest first. With a {@code gpu}, only its runs are looked at. */
    public RunHistory(List<StoredRun> runs, @Nullable String gpu, Checkout checkout) {
        for (int i = runs.size() - 1; i >= 0; i--) {
            RunInfo info = runs.get(i).info();
            if (info.shard().isWhole() && (gpu == null || info.isOn(gpu))) {
                newestFirst.add(info);
            }
        }
        this.checkout = checkout;
    }

    /**
     * The selected run, among those with the GPU and back end of {@code partner}, which it is to be compared with, or
     * without one, of the newest run that matches.
     */
    public RunInfo select(RunSelector selector, @Nullable RunInfo partner) {
        String wanted =
                switch (selector.kind()) {
                    case MERGE_REQUEST_BASE -> checkout.mergeRequestBase();
                    case MERGE_BASE -> checkout.mergeBase(selector.argument());
                    default -> selector.argument();
                };
        // A change that is not yet committed has its baseline's commit and branch, and must not be its own baseline.
        boolean skipPartner = selector.kind() != Kind.LATEST && selector.back() == 0;
        RunInfo series = partner;
        int matches = 0;
        for (RunInfo run : newestFirst) {
            boolean skipped = skipPartner && partner != null && run.name().equals(partner.name());
            if (!skipped && matches(run, selector.kind(), wanted) && (series == null || sameSeries(run, series))) {
                if (matches++ == selector.back()) {
                    return run;
                }
                series = run;
            }
        }
        throw new InputException(selector + ": " + describeMiss(selector.kind(), wanted, matches, series));
    }

    private static boolean sameSeries(RunInfo run, RunInfo other) {
        return run.gpu().equals(other.gpu()) && run.backend().equals(other.backend());
    }

    private static boolean matches(RunInfo run, Kind kind, String wanted) {
        if (!run.isHistory() && kind != Kind.LABEL) {
            return false;
        }
        return switch (kind) {
            case LATEST -> true;
            case BRANCH -> run.origin().branch().equals(wanted);
            case LABEL -> run.origin().labels().contains(wanted);
            case COMMIT, MERGE_BASE, MERGE_REQUEST_BASE ->
                !wanted.isEmpty()
                        && !run.origin().labels().contains(RunInfo.Origin.MODIFIED)
                        && run.origin().commit().startsWith(wanted.toLowerCase(Locale.ROOT));
        };
    }

    private static String describeMiss(Kind kind, String wanted, int matches, @Nullable RunInfo series) {
        String of =
                switch (kind) {
                    case LATEST -> "";
                    case BRANCH -> " of branch '" + wanted + "'";
                    case LABEL -> " labelled '" + wanted + "'";
                    case COMMIT -> " of commit " + wanted;
                    case MERGE_BASE, MERGE_REQUEST_BASE -> " of the merge base, commit " + wanted;
                };
        String within = series == null ? "" : " (" + (series.gpu() + " " + series.backend()).strip() + ")";
        String count = matches == 0 ? "no run" : matches == 1 ? "only 1 run" : "only " + matches + " runs";
        return "the database has " + count + of + within;
    }
}
