package shaderstat.reports.dashboard;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A track's nights as a chart's script needs them: where each stands, what pointing at it says, and what it opens.
 *
 * @param byTime whether {@code x} is in seconds since 1970, or else counts the runs
 * @param reports each with its {@code #}, or empty for a night that has none
 */
record NightAxis(
        String track,
        boolean byTime,
        List<Long> x,
        List<String> captions,
        List<String> commits,
        List<String> corpus,
        List<String> reports) {

    /** Runs made within hours would bunch up on a calendar, so they are numbered. */
    static boolean spansDays(Track track) {
        Duration span = Duration.between(
                track.nights().get(0).info().time(), track.newest().info().time());
        return span.compareTo(Duration.ofHours(12)) >= 0;
    }

    /** {@code up} is the way from the page to the top of the site. */
    static NightAxis of(PageScope scope, boolean byTime, String up) {
        var axis = new NightAxis(
                scope.track().name(),
                byTime,
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
        for (int index = 0; index <= scope.newest(); index++) {
            Night night = scope.track().nights().get(index);
            String report = scope.source().report(index);
            axis.x.add(byTime ? night.info().time().getEpochSecond() : index + 1);
            axis.captions.add(night.caption());
            axis.commits.add(scope.source().commits(index));
            axis.corpus.add(scope.corpusChange(index));
            axis.reports.add(report == null ? "" : up + report + scope.placeInReport());
        }
        return axis;
    }
}
