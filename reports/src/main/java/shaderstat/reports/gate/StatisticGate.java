package shaderstat.reports.gate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shaderstat.reports.diff.App;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.diff.Ranking;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.StatisticDiff;
import shaderstat.reports.gate.GateResult.Offender;
import shaderstat.reports.number.Figures;
import shaderstat.stats.InputException;
import shaderstat.stats.name.Glob;

/** Judges one rule on a statistic. */
final class StatisticGate {
    private static final int APPS_NAMED = 5;

    private final Rule rule;
    private final Glob names;
    private final Diff diff;
    private final StatisticDiff statistic;
    /** The hurt pairs that count. */
    private final int[] hurt;
    /** The hurt pairs that do not. */
    private final BitSet accepted;

    private StatisticGate(Rule rule, Diff diff, StatisticDiff statistic, int[] hurt, BitSet accepted) {
        this.rule = rule;
        this.names = Glob.ofShaders(rule.names());
        this.diff = diff;
        this.statistic = statistic;
        this.hurt = hurt;
        this.accepted = accepted;
    }

    static GateResult judge(Rule rule, Diff diff, AcceptedShaders acceptedShaders, UnmeasuredChanges unmeasured) {
        StatisticDiff statistic = diff.statistic(rule.statistic(), rule.place());
        if (!statistic.isJudged()) {
            throw new InputException(rule.place() + ": " + statistic.name() + " is neither better high nor better low");
        }
        int[] hurt = acceptedShaders.unacceptedHurt(diff, statistic);
        BitSet accepted = new BitSet();
        if (hurt.length < statistic.total().hurt()) {
            Arrays.stream(statistic.hurt()).forEach(accepted::set);
            Arrays.stream(hurt).forEach(accepted::clear);
        }
        StatisticGate gate = new StatisticGate(rule, diff, statistic, hurt, accepted);
        Arrays.stream(statistic.missingAfter())
                .filter(gate::watches)
                .forEach(pair -> unmeasured.addMissingFigure(diff.name(pair), statistic.statistic()));
        return switch (rule.scope()) {
            case APP -> gate.onApps();
            case SHADER -> gate.onShaders();
            default -> gate.onTotal();
        };
    }

    /** By its name on either side, so that a shader cannot move out of a rule as it grows. */
    private boolean watches(int pair) {
        if (rule.names().equals("*")) {
            return true;
        }
        return watches(diff.afterRow(pair)) || watches(diff.beforeRow(pair));
    }

    private boolean watches(Row row) {
        return names.matches(rule.scope() == Rule.Scope.APP ? row.app() : row.name());
    }

    /** A pattern is not mistyped if the change adds or removes all that it names. Other gates judge those. */
    private boolean watchesUnmatched() {
        return diff.sourceChanges() != null
                && Stream.concat(diff.uncompared().lost().stream(), diff.uncompared().gained().stream())
                        .anyMatch(row -> watches(row));
    }

    private GateResult onTotal() {
        Change total = withoutAccepted(statistic.total().all(), 0, diff.compared());
        String finding =
                statistic.name() + " " + describe(total) + (accepted.isEmpty() ? "" : " without what is accepted");
        return exceedsLimit(total) ? failure(finding, hurt, this::absoluteSize) : pass(finding);
    }

    private GateResult onApps() {
        List<App> watched = diff.apps().stream()
                .filter(app -> statistic.in(app).counted() > 0
                        && IntStream.range(app.from(), app.to()).anyMatch(this::watches))
                .toList();
        if (watched.isEmpty() && !watchesUnmatched()) {
            throw new InputException(
                    rule.place() + ": no compared app matches '" + rule.names() + "'",
                    rule.names(),
                    diff.apps().stream().map(App::name).toList());
        }
        List<Change> totals = watched.stream()
                .map(app -> withoutAccepted(statistic.in(app).all(), app.from(), app.to()))
                .toList();
        int[] broken = IntStream.range(0, watched.size())
                .filter(i -> exceedsLimit(totals.get(i)))
                .toArray();
        String finding = pastTheLimit(broken.length, watched.size(), "app");
        if (broken.length == 0) {
            return pass(finding);
        }
        List<String> worst = new ArrayList<>();
        for (int i : Ranking.top(broken, each -> size(totals.get(each)), APPS_NAMED)) {
            worst.add(watched.get(i).name() + " " + describe(totals.get(i)));
        }
        BitSet inBroken = new BitSet();
        Arrays.stream(broken).mapToObj(watched::get).forEach(app -> inBroken.set(app.from(), app.to()));
        return failure(
                finding + ": " + String.join(", ", worst) + (broken.length > APPS_NAMED ? ", ..." : ""),
                Arrays.stream(hurt).filter(inBroken::get).toArray(),
                this::absoluteSize);
    }

    private GateResult onShaders() {
        boolean all = rule.names().equals("*");
        int watched = all
                ? statistic.total().counted()
                : (int) IntStream.range(0, diff.compared())
                        .filter(this::watches)
                        .count();
        if (watched == 0 && !watchesUnmatched()) {
            throw new InputException(rule.place() + ": no compared shader matches '" + rule.names()
                    + "'; a name is app/shader/stage, and * stands for any text");
        }
        int[] broken = Arrays.stream(hurt)
                .filter(pair -> exceedsLimit(statistic.of(pair)) && watches(pair))
                .toArray();
        String finding = pastTheLimit(broken.length, watched, "shader");
        return broken.length == 0 ? pass(finding) : failure(finding, broken, pair -> size(statistic.of(pair)));
    }

    /** The sums over some pairs, had the accepted ones among them stayed as they were. */
    private Change withoutAccepted(Change sums, int from, int to) {
        double after = sums.after();
        for (int pair = accepted.nextSetBit(from); pair >= 0 && pair < to; pair = accepted.nextSetBit(pair + 1)) {
            after = new Change(statistic.of(pair).delta(), after).delta();
        }
        return new Change(sums.before(), after);
    }

    private boolean exceedsLimit(Change change) {
        return change.outcome(statistic.direction()) == Movement.WORSE
                && rule.limit().isExceededBy(change);
    }

    /** A change's size in the rule's own terms. */
    private double size(Change change) {
        return Math.abs(rule.limit().relative() ? change.percent() : change.delta());
    }

    /** What a shader adds to a sum. */
    private double absoluteSize(int pair) {
        return Math.abs(statistic.of(pair).delta());
    }

    private static String pastTheLimit(int broken, int watched, String noun) {
        return Figures.grouped(broken) + " of " + Figures.count(watched, noun) + " past the limit";
    }

    private static String describe(Change change) {
        return Figures.plain(change.before()) + " -> " + Figures.plain(change.after()) + " ("
                + Figures.signed(change.delta()) + ", " + change.percentText() + ")";
    }

    private GateResult pass(String finding) {
        return GateResult.of(rule.text(), statistic.name(), true, finding, List.of(), List.of());
    }

    private GateResult failure(String finding, int[] pairs, IntToDoubleFunction rank) {
        List<Integer> worstFirst =
                Arrays.stream(Ranking.top(pairs, rank, pairs.length)).boxed().toList();
        List<Offender> offenders = worstFirst.stream()
                .map(pair -> new Offender(diff.name(pair), describe(statistic.of(pair))))
                .toList();
        return GateResult.of(rule.text(), statistic.name(), false, finding, offenders, worstFirst);
    }
}
