package shaderstat.harness.blame;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.profile.LineCosts;
import shaderstat.harness.profile.ModelCompiler;
import shaderstat.ir.Origin;
import shaderstat.passes.measure.Figure;
import shaderstat.passes.measure.Measurement;
import shaderstat.passes.measure.Profile;
import shaderstat.reports.blame.EditCosts;
import shaderstat.reports.blame.EditCosts.Measure;
import shaderstat.reports.blame.SourceEdit;
import shaderstat.reports.diff.Ranking;

/**
 * Works out what each of a shader's edits costs, by making them one after another and measuring the shader after each.
 * That also finds an edit with no code of its own, such as a loop's bound or a macro. Where the edits cannot be made
 * singly, the profiles of the two sides say whose code came and went.
 */
final class EditProbe {
    /** Each costs a compile. */
    private static final int MOST_EDITS_TRIED = 64;

    private static final Map<Measure, Figure> FIGURES = Map.of(
            Measure.INSTRS,
            Figure.INSTRS,
            Measure.CYCLES,
            Figure.LATENCY,
            Measure.REGISTERS,
            Figure.VGPRS,
            Measure.WAVES,
            Figure.MAX_WAVES);

    private final ModelCompiler compiler;
    private final BuiltinSetup setup;
    private final ChangedShader shader;
    private final List<SourceEdit> edits;

    EditProbe(ModelCompiler compiler, BuiltinSetup setup, ChangedShader shader) {
        this.compiler = compiler;
        this.setup = setup;
        this.shader = shader;
        this.edits = shader.edits();
    }

    /** Empty if the model cannot compile one of the sides. */
    Optional<EditCosts> costs() {
        return compiler.profile(shader.before(), setup)
                .flatMap(before -> compiler.profile(shader.after(), setup).map(after -> costs(before, after)));
    }

    private EditCosts costs(Profile before, Profile after) {
        EditCosts own = new EditCosts(edits.size());
        addOwnCode(own, before, false);
        addOwnCode(own, after, true);
        double[] instrs = own.of(Measure.INSTRS);
        if (Arrays.stream(instrs).anyMatch(change -> change != 0)) {
            // Beside an edit that changed the code, one that did not has only had its waits shifted.
            double[] cycles = own.of(Measure.CYCLES);
            Arrays.setAll(cycles, edit -> instrs[edit] == 0 ? 0 : cycles[edit]);
        }
        if (!shader.isEditable() || edits.size() > MOST_EDITS_TRIED) {
            return own;
        }
        return compiler.measure(shader.after(), shader.textsWith(Set.of()), setup)
                .map(start -> creditDefinitions(tryEach(before.measurement(), start, after.measurement(), own), own))
                .orElse(own);
    }

    /** New lines cost nothing in the trials until a later edit uses their result. The profile knows that the code is theirs. */
    private EditCosts creditDefinitions(EditCosts tried, EditCosts own) {
        double[] instrs = tried.of(Measure.INSTRS);
        for (int edit = 0; edit < instrs.length; edit++) {
            double code = own.of(Measure.INSTRS)[edit];
            int[] later = IntStream.range(edit + 1, instrs.length).toArray();
            if (instrs[edit] == 0 && code > 0 && edits.get(edit).onlyAdds()) {
                for (int user : Ranking.top(later, each -> instrs[each] - own.of(Measure.INSTRS)[each], 1)) {
                    double part = instrs[user] > 0 ? Math.min(1, code / instrs[user]) : 0;
                    for (Measure measure : List.of(Measure.INSTRS, Measure.CYCLES)) {
                        double moved = part * tried.of(measure)[user];
                        tried.of(measure)[edit] += moved;
                        tried.of(measure)[user] -= moved;
                    }
                }
            }
        }
        return tried;
    }

    /** Code that two edits have a part in, as a new call of a changed function, is the caller's, as it is in the trials. */
    private void addOwnCode(EditCosts costs, Profile profile, boolean after) {
        IdentityHashMap<Origin, Integer> owners = new IdentityHashMap<>();
        for (Profile.Step step : profile.code()) {
            int edit = owners.computeIfAbsent(step.origin(), origin -> owner(origin, after));
            if (edit >= 0) {
                costs.of(Measure.INSTRS)[edit] += (double) (after ? step.instrs() : -step.instrs());
                costs.of(Measure.CYCLES)[edit] += (double) (after ? step.cycles() : -step.cycles());
            }
        }
    }

    private int owner(Origin origin, boolean after) {
        return LineCosts.chain(origin)
                .flatMap(link -> shader.files().stream().map(file -> file.at(LineCosts.Place.of(link), after)))
                .map(entry -> entry == null ? null : entry.edit)
                .filter(Objects::nonNull)
                .reduce((inner, outer) -> outer)
                .map(edits::indexOf)
                .orElse(-1);
    }

    /** Edits that compile only together, such as a function's new parameter and its callers, are made last, at once. */
    private EditCosts tryEach(Measurement before, Measurement start, Measurement after, EditCosts own) {
        EditCosts costs = new EditCosts(edits.size());
        List<Integer> waiting =
                IntStream.range(0, edits.size()).boxed().collect(Collectors.toCollection(ArrayList::new));
        if (shader.setting() != null) {
            share(costs, List.of(waiting.remove(edits.size() - 1)), before, start, own);
        }
        Set<SourceEdit> made = new HashSet<>();
        Measurement state = start;
        for (Iterator<Integer> next = waiting.iterator(); next.hasNext() && waiting.size() > 1; ) {
            int edit = next.next();
            made.add(edits.get(edit));
            Optional<Measurement> result = compiler.measure(shader.after(), shader.textsWith(made), setup);
            if (result.isPresent()) {
                share(costs, List.of(edit), state, result.get(), own);
                state = result.get();
                next.remove();
            } else {
                made.remove(edits.get(edit));
            }
        }
        share(costs, waiting, state, after, own);
        return costs;
    }

    /** Gives a step's change to the edits that made it, by the code that is their own. */
    private static void share(EditCosts costs, List<Integer> group, Measurement from, Measurement to, EditCosts own) {
        EditCosts among = own.select(group);
        for (Measure measure : Measure.values()) {
            double[] parts = among.split(measure, delta(from, to, measure));
            for (int i = 0; i < parts.length; i++) {
                costs.of(measure)[group.get(i)] = parts[i];
            }
        }
    }

    private static double delta(Measurement from, Measurement to, Measure measure) {
        Figure figure = Objects.requireNonNull(FIGURES.get(measure));
        return (double) (to.get(figure) - from.get(figure));
    }
}
