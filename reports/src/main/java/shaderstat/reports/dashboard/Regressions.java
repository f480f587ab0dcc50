package shaderstat.reports.dashboard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.dashboard.SitePage.Link;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Table;
import shaderstat.reports.page.Table.Cell;
import shaderstat.reports.page.Tone;

/** What got worse lately: the status of a track, and the lists for the last night and the last week. */
final class Regressions {
    private static final List<String> COLUMNS =
            List.of("Track", "Statistic", "Total", "Shaders hurt", "Worst app", "In that app", "Worst shader");

    /** Below this, an app that got worse while the total got better is noise. */
    static final double APP_PERCENT = 0.1;

    private Regressions() {}

    static SitePage.Status status(Scope scope, String up) {
        Night newest = scope.track().newest();
        NightChange night = newest.step();
        NightChange week = scope.track().week();
        List<Link> reports = new ArrayList<>();
        String detail = newest.caption();
        if (night != null && !night.report().isEmpty()) {
            reports.add(new Link("Latest report", up + night.report()));
            detail += " · " + Figures.grouped(night.counts().affected()) + " of "
                    + Figures.count(night.counts().compared(), "shader") + " affected";
        }
        if (week != null && !week.report().isEmpty() && !week.equals(night)) {
            reports.add(new Link("The week's report", up + week.report()));
        }
        Link track = new Link(scope.title(), up + SiteAddresses.page(scope));
        return night == null
                ? new SitePage.Status(track, "The first run", Tone.PLAIN, detail, reports)
                : new SitePage.Status(track, headline(night), tone(night), detail, reports);
    }

    static String headline(NightChange step) {
        if (step.counts().newlyFailing() > 0) {
            return Figures.count(step.counts().newlyFailing(), "shader") + " stopped compiling";
        }
        if (step.report().isEmpty()) {
            return "Nothing in common with the run before";
        }
        return step.counts().affected() == 0
                ? "No changes"
                : Figures.count(totals(step, Movement.BETTER), "total") + " better, " + totals(step, Movement.WORSE)
                        + " worse";
    }

    static Tone tone(NightChange step) {
        if (step.counts().newlyFailing() > 0 || totals(step, Movement.WORSE) > 0) {
            return Tone.WORSE;
        }
        return totals(step, Movement.BETTER) > 0 ? Tone.BETTER : Tone.PLAIN;
    }

    private static int totals(NightChange step, Movement outcome) {
        return (int)
                step.moves().stream().filter(move -> move.outcome() == outcome).count();
    }

    /** A row for shaders that stopped compiling, and for each statistic that got worse in total or in some app. */
    static Table table(String caption, List<Scope> scopes, Function<Track, @Nullable NightChange> period, String up) {
        List<List<Cell>> rows = new ArrayList<>();
        for (Scope scope : scopes) {
            NightChange step = period.apply(scope.track());
            if (step != null) {
                addRows(rows, scope.track(), step, up);
            }
        }
        return new Table(caption, COLUMNS, rows);
    }

    private static void addRows(List<List<Cell>> rows, Track track, NightChange step, String up) {
        Cell name = Cell.text(track.name());
        Cell none = Cell.text("");
        int failing = step.counts().newlyFailing();
        if (failing > 0) {
            Cell what = Cell.text("Stopped compiling").linked(up + step.report());
            rows.add(List.of(
                    name,
                    what,
                    none,
                    Cell.figure(failing).toned(Tone.WORSE),
                    none,
                    none,
                    Cell.text(step.firstFailure())));
        }
        Comparator<NightChange.Move> worstFirst =
                Comparator.comparingDouble(move -> (move.outcome() == Movement.WORSE ? -1 : 1)
                        * Math.abs(move.total().percent()));
        for (NightChange.Move move : step.moves().stream().sorted(worstFirst).toList()) {
            IntStream.range(0, step.apps().size())
                    .filter(app -> move.byApp().get(app).outcome(move.direction()) == Movement.WORSE)
                    .boxed()
                    .max(Comparator.comparingDouble(
                            app -> Math.abs(move.byApp().get(app).percent())))
                    .filter(app -> move.outcome() == Movement.WORSE
                            || Math.abs(move.byApp().get(app).percent()) >= APP_PERCENT)
                    .ifPresent(app -> rows.add(List.of(
                            name,
                            Cell.text(move.name()).linked(up + step.report()),
                            Cell.percent(move.total(), move.direction()),
                            Cell.figure(move.hurt()),
                            Cell.text(Scope.appName(step.apps().get(app))),
                            Cell.percent(move.byApp().get(app), move.direction()),
                            Cell.text(move.worstShader()))));
        }
    }
}
