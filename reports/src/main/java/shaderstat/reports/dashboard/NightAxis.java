package shaderstat.reports.dashboard;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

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

    /** Runs that are mostly made within hours of each other would bunch up on a calendar, so they are numbered. */
    static boolean spansDays(Track track) {
        List<Night> nights = track.nights();
        long spaced = IntStream.range(1, nights.size())
                .mapToObj(i -> Duration.between(
                        nights.get(i - 1).info().time(), nights.get(i).info().time()))
                .filter(gap -> gap.compareTo(Duration.ofHours(6)) >= 0)
                .count();
        return spaced > 0 && 2 * spaced >= nights.size() - 1;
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
