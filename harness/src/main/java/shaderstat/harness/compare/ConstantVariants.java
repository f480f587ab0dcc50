package shaderstat.harness.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageInput;
import shaderstat.corpus.manifest.OtherValues;
import shaderstat.corpus.source.FileKind;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.runner.Runner;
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

    /** One value of one constant, as the side before and the side after call it. */
    private record Setting(@Nullable String nameBefore, String nameAfter, Object value) {}

    private record Switches(ShaderEdits.Edit edit, List<Setting> settings) {}

    private final List<Job> before = new ArrayList<>();
    private final List<Job> after = new ArrayList<>();
    private final SortedSet<String> constants = new TreeSet<>();
    private final List<Unmeasured> leftOut = new ArrayList<>();

    private ConstantVariants() {}

    static ConstantVariants of(List<ShaderEdits.Edit> edits) {
        Map<InputFile, Boolean> declares = new HashMap<>();
        List<Switches> all = edits.stream()
                .filter(edit -> edit.after().stages().size() == 1 && mayHaveConstants(edit.after(), declares))
                .toList()
                .parallelStream()
                .map(edit -> new Switches(edit, settings(edit)))
                .filter(switches -> !switches.settings.isEmpty())
                .toList();
        ConstantVariants variants = new ConstantVariants();
        for (Switches switches : all) {
            variants.add(switches, Math.min(MOST_FOR_A_SHADER, MOST_IN_ALL / all.size()));
        }
        return variants;
    }

    private static boolean mayHaveConstants(Job job, Map<InputFile, Boolean> declares) {
        return ShaderEdits.code(job.stages().get(0)).stream()
                .anyMatch(file -> declares.computeIfAbsent(
                        file,
                        unused -> FileKind.of(file.name()) == FileKind.SPIRV
                                || DECLARATION.matcher(file.text()).find()));
    }

    /** A side that lacks a constant is compiled as it is, since Vulkan ignores a value that no constant takes. */
    private static List<Setting> settings(ShaderEdits.Edit edit) {
        List<OtherValues> was = otherValues(edit.before().stages().get(0));
        List<OtherValues> is = otherValues(edit.after().stages().get(0));
        List<Setting> settings = new ArrayList<>();
        for (OtherValues now : is) {
            OtherValues old = formerSelf(now, was, is);
            Set<Object> values = new LinkedHashSet<>(now.values());
            if (old != null) {
                values.addAll(old.values());
            }
            values.forEach(value -> settings.add(new Setting(old == null ? null : old.name(), now.name(), value)));
        }
        return settings;
    }

    /** The constant of the same name, which may have been renumbered; or of the same id, which has been renamed. */
    private static @Nullable OtherValues formerSelf(OtherValues now, List<OtherValues> was, List<OtherValues> is) {
        OtherValues sameId = null;
        for (OtherValues old : was) {
            if (old.isBoolean() == now.isBoolean() && old.name().equals(now.name())) {
                return old;
            }
            if (old.isBoolean() == now.isBoolean()
                    && old.constantId() == now.constantId()
                    && is.stream().noneMatch(other -> other.name().equals(old.name()))) {
                sameId = old;
            }
        }
        return sameId;
    }

    private static List<OtherValues> otherValues(JobStage stage) {
        StageInput input = stage.load();
        return OtherValues.of(input.module(), input.specialization().keySet());
    }

    private void add(Switches switches, int room) {
        Job job = switches.edit.after();
        List<Setting> settings = switches.settings;
        if (settings.size() > MOST_FOR_A_SHADER) {
            leftOut.add(new Unmeasured(
                    job.app() + "/" + job.shader() + "/" + job.stages().get(0).label(),
                    "its specialization constants have " + settings.size() + " other values, and the limit is "
                            + MOST_FOR_A_SHADER + "; fix some in a manifest",
                    true));
            settings = settings.subList(0, MOST_FOR_A_SHADER);
        }
        List<List<Setting>> combinations = settings.stream().map(List::of).toList();
        int left = room;
        do {
            combinations.forEach(combination -> add(switches.edit, combination));
            left -= combinations.size();
            combinations = extended(combinations, settings);
        } while (!combinations.isEmpty() && combinations.size() <= left);
    }

    /** Each combination with one more setting, of a later constant. */
    private static List<List<Setting>> extended(List<List<Setting>> combinations, List<Setting> settings) {
        List<List<Setting>> longer = new ArrayList<>();
        for (List<Setting> combination : combinations) {
            Setting last = combination.get(combination.size() - 1);
            for (Setting next : settings.subList(settings.indexOf(last), settings.size())) {
                if (!next.nameAfter.equals(last.nameAfter)) {
                    List<Setting> one = new ArrayList<>(combination);
                    one.add(next);
                    longer.add(one);
                }
            }
        }
        return longer;
    }

    /** Both sides get the name after, so that they are paired. */
    private void add(ShaderEdits.Edit edit, List<Setting> combination) {
        Map<String, Object> valuesBefore = new LinkedHashMap<>();
        Map<String, Object> valuesAfter = new LinkedHashMap<>();
        for (Setting setting : combination) {
            if (setting.nameBefore != null) {
                valuesBefore.put(setting.nameBefore, setting.value);
            }
            valuesAfter.put(setting.nameAfter, setting.value);
        }
        constants.addAll(valuesAfter.keySet());
        Job variant = edit.after().withConstants(valuesAfter);
        after.add(variant);
        before.add(new Job(
                variant.app(),
                variant.shader(),
                edit.before().withConstants(valuesBefore).stages(),
                null));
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
        List<Run> widened = new ArrayList<>();
        for (int i = 0; i < runs.size(); i += 2) {
            Set<String> kept = changed(tables.get(i), tables.get(i + 1));
            widened.add(with(runs.get(i), tables.get(i), kept));
            widened.add(with(runs.get(i + 1), tables.get(i + 1), kept));
        }
        return widened;
    }

    private static Set<String> changed(RunTable before, RunTable after) {
        Set<String> names = new HashSet<>();
        int[] rows = after.rowsIn(before);
        for (int row = 0; row < rows.length; row++) {
            if (rows[row] == RunTable.UNMATCHED
                    || after.status(row) != Status.OK
                    || before.status(rows[row]) != Status.OK
                    || differs(before, rows[row], after, row)) {
                names.add(after.app(row) + "/" + after.shader(row));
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
                .addAll(
                        variants,
                        row -> present[row] == RunTable.UNMATCHED
                                && kept.contains(variants.app(row) + "/" + variants.shader(row)))
                .build();
        return new Run(run.info(), table);
    }
}
