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

/** Finds the run that a selector means. It never steps from one GPU or back end to another. */
public final class RunHistory {
    /** What the run is wanted for. */
    public enum Role {
        /** The side before: only a whole run of a commit, in which something compiled, will do. */
        BASELINE,
        /** The side after, which may also be of uncommitted edits or of a merge request. */
        CHANGE,
        /** To be looked at alone: as a change for {@code latest} and {@code label:}, and otherwise as a baseline. */
        ALONE
    }

    private final List<StoredRun> newestFirst = new ArrayList<>();
    private final List<RunInfo> infos = new ArrayList<>();
    private final Checkout checkout;

    /** {@code runs} are oldest first. With a {@code gpu}, only its runs are looked at. */
    public RunHistory(List<StoredRun> runs, @Nullable String gpu, Checkout checkout) {
        for (int i = runs.size() - 1; i >= 0; i--) {
            if (gpu == null || runs.get(i).info().isOn(gpu)) {
                newestFirst.add(runs.get(i));
                infos.add(runs.get(i).info());
            }
        }
        this.checkout = checkout;
    }

    /**
     * The selected run, among those with the GPU and back end of {@code partner}, which it is to be compared with, or
     * without one, of the newest run that matches.
     */
    public RunInfo select(RunSelector selector, Role role, @Nullable RunInfo partner) {
        String wanted =
                switch (selector.kind()) {
                    case MERGE_REQUEST_BASE -> checkout.mergeRequestBase();
                    case MERGE_BASE -> checkout.mergeBase(selector.argument());
                    default -> selector.argument();
                };
        // A change that is not yet committed has its baseline's commit and branch, and must not be its own baseline.
        boolean skipPartner = selector.kind() != Kind.LATEST && selector.back() == 0;
        RunInfo series = partner;
        StoredRun passedOver = null;
        int matches = 0;
        for (StoredRun stored : newestFirst) {
            RunInfo run = stored.info();
            boolean isPartner = partner != null && run.name().equals(partner.name());
            if ((skipPartner && isPartner) || !matches(run, selector.kind(), wanted) || !sameSeries(run, series)) {
                continue;
            }
            // Steps back are counted from the run that is judged, even if that one is no baseline itself.
            boolean isStart = matches == 0 && selector.back() > 0 && (isPartner || selector.kind() == Kind.LATEST);
            if (!fits(stored, selector, isStart ? Role.CHANGE : role)) {
                boolean tells = passedOver == null && Standing.of(run, infos) != Standing.COMPARISON;
                passedOver = tells ? stored : passedOver;
            } else if (matches++ == selector.back()) {
                if (role == Role.CHANGE && passedOver != null && selector.back() == 0) {
                    requireSameWork(selector, run, passedOver);
                }
                return run;
            } else {
                series = run;
            }
        }
        throw new InputException(selector + ": " + describeMiss(selector.kind(), wanted, matches, series)
                + (passedOver == null ? "" : ", apart from " + describe(passedOver) + "; name a run to use it anyway"));
    }

    private boolean fits(StoredRun run, RunSelector selector, Role role) {
        Kind kind = selector.kind();
        boolean isChange = role == Role.CHANGE || (role == Role.ALONE && (kind == Kind.LATEST || kind == Kind.LABEL));
        Standing standing = Standing.of(run.info(), infos);
        if (kind == Kind.LABEL && selector.argument().equals(standing.label())) {
            return true;
        }
        return switch (standing) {
            case SHARD, COMPARISON, PARTIAL -> false;
            case MERGE_REQUEST -> isChange;
            case MODIFIED -> isChange && (kind == Kind.LATEST || kind == Kind.BRANCH || kind == Kind.LABEL);
            case COMMITTED -> isChange || run.ok() > 0;
        };
    }

    /** An older run in place of the one that the user has just made would pass a gate for work that it never saw. */
    private void requireSameWork(RunSelector selector, RunInfo chosen, StoredRun newer) {
        RunInfo.Origin origin = newer.info().origin();
        if (!origin.commit().equals(chosen.origin().commit()) || origin.labels().contains(RunInfo.Origin.MODIFIED)) {
            throw new InputException(selector + ": the newest such run is " + describe(newer)
                    + "; name it, or the older '" + chosen.name() + "'");
        }
    }

    private String describe(StoredRun run) {
        Standing standing = Standing.of(run.info(), infos);
        return "'" + run.info().name() + "', "
                + (standing == Standing.COMMITTED ? "in which nothing compiled" : "which is " + standing.description());
    }

    private static boolean sameSeries(RunInfo run, @Nullable RunInfo other) {
        return other == null || (run.gpu().equals(other.gpu()) && run.backend().equals(other.backend()));
    }

    private static boolean matches(RunInfo run, Kind kind, String wanted) {
        return switch (kind) {
            case LATEST -> true;
            case BRANCH -> run.origin().branch().equals(wanted);
            case LABEL -> run.origin().labels().contains(wanted);
            case COMMIT, MERGE_BASE, MERGE_REQUEST_BASE ->
                !wanted.isEmpty() && run.origin().commit().startsWith(wanted.toLowerCase(Locale.ROOT));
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
