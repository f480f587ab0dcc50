package shaderstat.harness.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import shaderstat.harness.profile.LineCosts.Place;
import shaderstat.harness.profile.LineCosts.Sums;
import shaderstat.passes.measure.Profile;
import shaderstat.reports.profile.ShaderProfile;
import shaderstat.reports.profile.ShaderProfile.ChipUnit;
import shaderstat.reports.profile.ShaderProfile.HeldValue;
import shaderstat.reports.profile.ShaderProfile.Peak;
import shaderstat.reports.profile.ShaderProfile.ProfiledFile;
import shaderstat.reports.profile.ShaderProfile.ProfiledFunction;
import shaderstat.reports.profile.ShaderProfile.ProfiledLine;
import shaderstat.reports.profile.ShaderProfile.Tally;

/** Puts the model's profile of machine code into the source's terms. */
public final class ProfileWriter {
    /** How many lines that cost nothing are shown on each side of one that does. */
    private static final int CONTEXT = 3;

    private ProfileWriter() {}

    public static ShaderProfile write(Profile profile, String model, List<ShaderFile> files) {
        Map<Place, Sums> lines = LineCosts.byLine(profile);
        List<ChipUnit> units = units(profile);
        return new ShaderProfile(
                model,
                units.stream().map(ChipUnit::cost).reduce(Tally.ZERO, Tally::plus),
                lines.getOrDefault(Place.NOWHERE, Sums.NOTHING).own(),
                files(lines, files),
                functions(profile),
                units,
                peak(profile),
                profile.measurement().occupancy().describe());
    }

    private static List<ProfiledFile> files(Map<Place, Sums> costs, List<ShaderFile> sources) {
        Map<String, SortedMap<Integer, Sums>> byFile = new LinkedHashMap<>();
        sources.forEach(source -> byFile.put(source.name(), new TreeMap<>()));
        costs.forEach((place, sums) ->
                byFile.computeIfAbsent(place.file(), name -> new TreeMap<>()).put(place.line(), sums));
        List<ProfiledFile> files = new ArrayList<>();
        byFile.forEach((name, lines) -> {
            if (!name.isEmpty() && !lines.isEmpty()) {
                List<String> text = sources.stream()
                        .filter(source -> source.name().equals(name))
                        .limit(1)
                        .flatMap(source -> source.text().lines())
                        .toList();
                files.add(new ProfiledFile(name, lines(lines, text)));
            }
        });
        return files;
    }

    private static List<ProfiledLine> lines(SortedMap<Integer, Sums> costs, List<String> text) {
        Set<Integer> shown = new TreeSet<>(costs.keySet());
        for (int line : costs.keySet()) {
            IntStream.rangeClosed(Math.max(1, line - CONTEXT), Math.min(text.size(), line + CONTEXT))
                    .forEach(shown::add);
        }
        return shown.stream()
                .map(line -> {
                    Sums sums = costs.getOrDefault(line, Sums.NOTHING);
                    return new ProfiledLine(
                            line,
                            line <= text.size() ? text.get(line - 1) : "",
                            sums.own(),
                            sums.inclusive(),
                            sums.registers());
                })
                .toList();
    }

    private static List<ProfiledFunction> functions(Profile profile) {
        return LineCosts.byFunction(profile).entrySet().stream()
                .map(each -> new ProfiledFunction(
                        each.getKey().isEmpty() ? "(no function)" : each.getKey(),
                        each.getValue().own(),
                        each.getValue().inclusive()))
                .sorted(Comparator.comparingLong(
                        function -> -function.inclusive().cycles()))
                .toList();
    }

    private static List<ChipUnit> units(Profile profile) {
        Map<Profile.Work, Tally> byUnit = new EnumMap<>(Profile.Work.class);
        profile.code().forEach(step -> byUnit.merge(step.work(), new Tally(step.instrs(), step.cycles()), Tally::plus));
        return byUnit.entrySet().stream()
                .map(each -> new ChipUnit(each.getKey().name().toLowerCase(Locale.ROOT), each.getValue()))
                .sorted(Comparator.comparingLong(unit -> -unit.cost().cycles()))
                .toList();
    }

    private static Peak peak(Profile profile) {
        Map<List<String>, Integer> held = new LinkedHashMap<>();
        for (Profile.LiveValue live : profile.liveAtPeak()) {
            String name = Objects.requireNonNullElse(live.value().name(), "");
            held.merge(List.of(name, Place.of(live.value().origin()).text()), live.vgprs(), Integer::sum);
        }
        List<HeldValue> values = held.entrySet().stream()
                .map(each -> new HeldValue(each.getKey().get(0), each.getKey().get(1), each.getValue()))
                .sorted(Comparator.comparingInt(value -> -value.registers()))
                .toList();
        Profile.Step step = profile.code().get(profile.peak());
        List<String> place = LineCosts.chain(step.origin())
                .map(origin -> Place.of(origin).text())
                .filter(text -> !text.isEmpty())
                .toList();
        return new Peak(step.vgprs(), place, values);
    }
}
