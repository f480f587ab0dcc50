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
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;

/**
 * Which runs to keep: those that any part of the rule keeps. The counts hold for each back end, GPU and branch apart,
 * and a part that is 0 keeps nothing.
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
    public List<RunInfo> expired(List<RunInfo> runs, Instant now) {
        Map<List<Object>, Series> allSeries = new HashMap<>();
        List<RunInfo> expired = new ArrayList<>();
        for (int i = runs.size() - 1; i >= 0; i--) {
            RunInfo run = runs.get(i);
            // Shards and scratch runs are counted apart, so that they never take the place of history.
            List<Object> key = List.of(run.backend(), run.gpu(), run.origin().branch(), run.shard(), run.isHistory());
            Series series = allSeries.computeIfAbsent(key, unused -> new Series());
            boolean amongLast = ++series.runs <= last;
            boolean newestOfWeek = series.weeks.add(week(run)) && series.weeks.size() <= weekly;
            boolean young = days > 0 && run.time().isAfter(now.minus(Duration.ofDays(days)));
            boolean labelled = !Collections.disjoint(labels, run.origin().labels());
            if (!amongLast && !newestOfWeek && !young && !labelled) {
                expired.add(run);
            }
        }
        Collections.reverse(expired);
        return expired;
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
