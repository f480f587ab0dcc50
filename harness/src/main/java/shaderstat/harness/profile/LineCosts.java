package shaderstat.harness.profile;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import shaderstat.ir.Origin;
import shaderstat.passes.measure.Profile;
import shaderstat.reports.profile.ShaderProfile.Tally;

/** A profile's instructions, cycles and registers, added up by line and by function. */
public final class LineCosts {
    /** A line of a file. */
    public record Place(String file, int line) {
        public static final Place NOWHERE = new Place("", 0);

        public static Place of(Origin origin) {
            return origin.line() <= 0 ? NOWHERE : new Place(ShaderFile.nameOf(origin), origin.line());
        }

        /** Empty for no line. */
        public String text() {
            return line == 0 ? "" : file + ":" + line;
        }
    }

    /**
     * What a line or a function costs.
     *
     * @param inclusive with what it calls
     */
    public record Sums(Tally own, Tally inclusive, int registers) {
        public static final Sums NOTHING = new Sums(Tally.ZERO, Tally.ZERO, 0);

        public Sums plus(Sums other) {
            return new Sums(own.plus(other.own), inclusive.plus(other.inclusive), Math.max(registers, other.registers));
        }
    }

    private LineCosts() {}

    public static Map<Place, Sums> byLine(Profile profile) {
        return sum(profile, Place::of);
    }

    static Map<String, Sums> byFunction(Profile profile) {
        return sum(profile, Origin::function);
    }

    private static <K> Map<K, Sums> sum(Profile profile, Function<Origin, K> key) {
        Map<K, Sums> sums = new LinkedHashMap<>();
        for (Profile.Step step : profile.code()) {
            Tally cost = new Tally(step.instrs(), step.cycles());
            K own = key.apply(step.origin());
            chain(step.origin())
                    .map(key)
                    .distinct()
                    .forEach(each -> sums.merge(
                            each, new Sums(each.equals(own) ? cost : Tally.ZERO, cost, step.vgprs()), Sums::plus));
        }
        return sums;
    }

    /** An instruction's own origin, and then those of the calls that it was inlined through. */
    public static Stream<Origin> chain(Origin origin) {
        return Stream.iterate(origin, Objects::nonNull, Origin::caller);
    }
}
