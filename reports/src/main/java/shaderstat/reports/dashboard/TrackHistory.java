package shaderstat.reports.dashboard;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.trend.Finding;
import shaderstat.reports.trend.History;

/**
 * A track with all that the pages say of it.
 *
 * @param reports the addresses of the reports that it has
 */
record TrackHistory(Track track, History history, List<Finding> findings, Set<String> reports) {

    /** The address of the report on a night, against the night {@code from} if there is one; or null. */
    @Nullable
    String report(int from, int night) {
        for (String address :
                List.of(SiteAddresses.report(track, from, night), SiteAddresses.report(track, night - 1, night))) {
            if (reports.contains(address)) {
                return address;
            }
        }
        return null;
    }

    /** After a night on which nothing compiled, a night's report is against the last that has figures. */
    @Nullable
    String report(int night) {
        return night == 0 ? null : report(baseline(history, night), night);
    }

    static int baseline(History history, int night) {
        int from = night - 1;
        while (from > 0 && history.emptyNights().containsKey(from)) {
            from--;
        }
        return from;
    }

    String commits(int night) {
        return track.commits(night == 0 ? 0 : baseline(history, night), night);
    }
}
