package shaderstat.harness.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.source.FileKind;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.runner.Runner;
import shaderstat.reports.diff.Row;
import shaderstat.reports.diff.Unmeasured;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Column;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.TableBuilder;

/**
 * The edited shaders under other values of the specialization constants that no manifest fixes. An edit behind a
 * constant that is false by default changes no figure of the shader as it stands.
 */
final class ConstantVariants {
    /** Each value alone comes first, then each two together, and so on for as long as they all fit. */
    static final int MOST_FOR_A_SHADER = 64;

    /** Values are combined only while the comparison stays within this many variants. */
    static final int MOST_IN_ALL = 20_000;

    /** Spares a source without constants from being compiled again, when its figures came from the cache. */
    private static final Pattern DECLARATION =
            Pattern.compile("constant_id|_size_._id|SpecializationConstant|\\boverride\\b");

    private record Switches(ShaderEdits.Edit edit, List<ConstantValue> settings) {}

    private final List<Job> before = new ArrayList<>();
    private final List<Job> after = new ArrayList<>();
    private final SortedSet<String> constants = new TreeSet<>();
    private final List<Unmeasured> leftOut = new ArrayList<>();

    private ConstantVariants() {}

    static ConstantVariants of(List<ShaderEdits.Edit> edits, List<Job> added) {
        Map<InputFile, Boolean> declares = new HashMap<>();
        List<Switches> all = edits.stream()
                .filter(edit -> edit.after().stages().size() == 1 && mayHaveConstants(edit.after(), declares))
                .toList()
                .parallelStream()
                .map(edit -> new Switches(edit, ConstantValue.toTry(edit)))
                .filter(switches -> !switches.settings.isEmpty())
                .toList();
        ConstantVariants variants = new ConstantVariants();
        for (Switches switches : all) {
            variants.add(switches, Math.min(MOST_FOR_A_SHADER, MOST_IN_ALL / all.size()));
        }
        variants.addFormerSelves(added, edits);
        return variants;
    }

    /** A value that a manifest has begun to list makes no new shader: the code before could run under it too. */
    private void addFormerSelves(List<Job> added, List<ShaderEdits.Edit> edits) {
        Map<List<Object>, Job> formerSelves = new HashMap<>();
        for (ShaderEdits.Edit edit : added.isEmpty() ? List.<ShaderEdits.Edit>of() : edits) {
            formerSelves.putIfAbsent(codeOf(edit.after()), edit.before());
        }
        for (Job job : added) {
            Job sibling = formerSelves.get(codeOf(job));
            Map<String, Object> values = job.stages().get(0).constants();
            if (sibling != null
                    && !values.isEmpty()
                    && sibling.withConstants(values).loads()) {
                constants.addAll(values.keySet());
                add(sibling.withConstants(values), job);
            }
        }
    }

    /** What the specializations of one compile have in common. */
    private static List<Object> codeOf(Job job) {
        return List.of(job.entryPointName(), job.stages().get(0).macros());
    }

    private static boolean mayHaveConstants(Job job, Map<InputFile, Boolean> declares) {
        return ShaderEdits.code(job.stages().get(0)).stream()
                .anyMatch(file -> declares.computeIfAbsent(
                        file,
                        unused -> FileKind.of(file.name()) == FileKind.SPIRV
                                || DECLARATION.matcher(file.text()).find()));
    }

    private void add(Switches switches, int room) {
        Job job = switches.edit.after();
        List<ConstantValue> settings = switches.settings;
        if (settings.size() > MOST_FOR_A_SHADER) {
            leftOut.add(new Unmeasured(
                    job.nameOf(job.stages().get(0)),
                    "its specialization constants have " + settings.size() + " other values, and the limit is "
                            + MOST_FOR_A_SHADER + "; fix some in a manifest",
                    true));
            settings = settings.subList(0, MOST_FOR_A_SHADER);
        }
        List<List<ConstantValue>> combinations = settings.stream().map(List::of).toList();
        int left = room;
        do {
            combinations.forEach(combination -> add(switches.edit, combination));
            left -= combinations.size();
            combinations = ConstantValue.extended(combinations, settings);
        } while (!combinations.isEmpty() && combinations.size() <= left);
    }

    private void add(ShaderEdits.Edit edit, List<ConstantValue> combination) {
        Map<String, Object> valuesBefore = new LinkedHashMap<>();
        Map<String, Object> valuesAfter = new LinkedHashMap<>();
        for (ConstantValue setting : combination) {
            String nameBefore = setting.nameBefore();
            if (nameBefore != null) {
                valuesBefore.put(nameBefore, setting.valueBefore());
            }
            valuesAfter.put(setting.nameAfter(), setting.value());
        }
        constants.addAll(valuesAfter.keySet());
        add(edit.before().withConstants(valuesBefore), edit.after().withConstants(valuesAfter));
    }

    /** Both sides get the name after, so that they are paired. */
    private void add(Job was, Job is) {
        before.add(new Job(is.app(), is.shader(), was.stages(), null));
        after.add(is);
    }

    List<Unmeasured> leftOut() {
        return leftOut;
    }

    List<String> notes() {
        return after.isEmpty()
                ? List.of()
                : List.of("The edited shaders were also compared at other values of " + String.join(", ", constants)
                        + " (" + Figures.count(after.size(), "variant") + "); those that changed count as shaders.");
    }

    /** The runs of each GPU with the variants that changed. The others would only water down the totals. */
    List<Run> compile(Runner runner, Backend backend, List<Run> runs) {
        if (after.isEmpty()) {
            return runs;
        }
        List<Runner.Request> requests = IntStream.range(0, runs.size())
                .mapToObj(target -> new Runner.Request(target % 2 == 0 ? before : after, target))
                .toList();
        List<RunTable> tables = runner.run(backend, requests).tables();
        Set<String> measured = measuredOnAnyGpu(tables);
        List<Run> widened = new ArrayList<>();
        for (int i = 0; i < runs.size(); i += 2) {
            Set<String> kept = changed(tables.get(i), tables.get(i + 1), measured);
            widened.add(with(runs.get(i), tables.get(i), kept));
            widened.add(with(runs.get(i + 1), tables.get(i + 1), kept));
        }
        return widened;
    }

    private static Set<String> measuredOnAnyGpu(List<RunTable> tables) {
        Set<String> names = new HashSet<>();
        for (int i = 1; i < tables.size(); i += 2) {
            RunTable after = tables.get(i);
            IntStream.range(0, after.size())
                    .filter(row -> after.status(row) == Status.OK)
                    .forEach(row -> names.add(nameOf(after, row)));
        }
        return names;
    }

    private static String nameOf(RunTable table, int row) {
        return table.app(row) + "/" + table.shader(row);
    }

    /** A variant that this chip could never run is left to the GPUs that measured it. */
    private static Set<String> changed(RunTable before, RunTable after, Set<String> measured) {
        Set<String> names = new HashSet<>();
        int[] rows = after.rowsIn(before);
        for (int row = 0; row < rows.length; row++) {
            boolean compiledBefore = rows[row] != RunTable.UNMATCHED && before.status(rows[row]) == Status.OK;
            if (!compiledBefore && new Row(after, row).exceedsChip() && measured.contains(nameOf(after, row))) {
                continue;
            }
            if (!compiledBefore || after.status(row) != Status.OK || differs(before, rows[row], after, row)) {
                names.add(nameOf(after, row));
            }
        }
        return names;
    }

    private static boolean differs(RunTable before, int old, RunTable after, int row) {
        for (Column column : after.columns()) {
            Column other = before.column(column.statistic());
            if (other != null
                    && (column.statistic().isHash() || column.statistic().affects())
                    && column.differs(row, other, old)) {
                return true;
            }
        }
        return false;
    }

    /** A manifest may name the same variant, and then the run has it already. */
    private static Run with(Run run, RunTable variants, Set<String> kept) {
        int[] present = variants.rowsIn(run.table());
        RunTable table = new TableBuilder()
                .addAll(run.table())
                .addAll(variants, row -> present[row] == RunTable.UNMATCHED && kept.contains(nameOf(variants, row)))
                .build();
        return new Run(run.info(), table);
    }
}
