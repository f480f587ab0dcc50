package shaderstat.stats.history;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;
import shaderstat.stats.store.StoredRun;

/**
 * Which runs to keep: those that any part of the rule keeps. The counts hold for each back end, GPU and branch apart,
 * and a part that is 0 keeps nothing. A comparison that the user named is always kept.
 *
 * @param last this many of the newest
 * @param days all that are younger than this
 * @param weekly the newest of each week, for this many of the latest weeks that have a run
 * @param labels all that have one of these
 */
public record Retention(int last, int days, int weekly, List<String> labels) {
    public Retention {
        if (last < 0 || days < 0 || weekly < 0) {
            throw new InputException("a number of runs, days or weeks to keep cannot be negative");
        }
        if (last == 0 && days == 0 && weekly == 0 && labels.isEmpty()) {
            throw new InputException("the rule keeps nothing; give --keep-last, --keep-days, --keep-weekly or"
                    + " --keep-label, or name the runs to remove");
        }
    }

    /** The runs that are not kept. Both lists are oldest first. */
    public List<StoredRun> expired(List<StoredRun> runs, Instant now) {
        List<RunInfo> infos = runs.stream().map(StoredRun::info).toList();
        requireLabelsExist(infos);
        Map<List<Object>, Series> allSeries = new HashMap<>();
        List<StoredRun> expired = new ArrayList<>();
        for (int i = runs.size() - 1; i >= 0; i--) {
            RunInfo run = infos.get(i);
            Standing standing = Standing.of(run, infos);
            // Runs that are not fit to be a baseline are counted apart, so that they never push out one that is.
            List<Object> key = List.of(
                    run.backend(),
                    run.gpu(),
                    run.origin().branch(),
                    run.shard(),
                    standing,
                    runs.get(i).ok() > 0);
            Series series = allSeries.computeIfAbsent(key, unused -> new Series());
            boolean amongLast = ++series.runs <= last;
            boolean newestOfWeek = series.weeks.add(week(run)) && series.weeks.size() <= weekly;
            boolean young = days > 0 && run.time().isAfter(now.minus(Duration.ofDays(days)));
            boolean labelled = !Collections.disjoint(labels, run.origin().labels());
            if (!amongLast && !newestOfWeek && !young && !labelled && !isNamedComparison(run)) {
                expired.add(runs.get(i));
            }
        }
        Collections.reverse(expired);
        return expired;
    }

    /** A mistyped label would otherwise remove the very runs that it was meant to keep. */
    private void requireLabelsExist(List<RunInfo> runs) {
        Set<String> known = new TreeSet<>();
        runs.forEach(run -> known.addAll(run.origin().labels()));
        for (String label : labels) {
            if (!known.contains(label)) {
                throw new InputException("--keep-label: no run has the label '" + label + "'", label, known);
            }
        }
    }

    private static boolean isNamedComparison(RunInfo run) {
        return run.origin().labels().contains(RunInfo.Origin.SCRATCH)
                && !run.givenName().matches(RunInfo.Origin.UNNAMED_COMPARISON + "-(before|after)");
    }

    private static LocalDate week(RunInfo run) {
        return LocalDate.ofInstant(run.time(), ZoneOffset.UTC).with(DayOfWeek.MONDAY);
    }

    /** What has been met of one series, going back in time. */
    private static final class Series {
        final Set<LocalDate> weeks = new HashSet<>();
        int runs;
    }
}
