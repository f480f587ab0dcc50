package shaderstat.harness.compare;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.conditional.Conditionals;
import shaderstat.corpus.conditional.Conditionals.Reach;
import shaderstat.corpus.conditional.Directives;
import shaderstat.corpus.conditional.Directives.DirectiveLine;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.source.FileKind;
import shaderstat.reports.diff.Unmeasured;
import shaderstat.stats.edit.CodeText;
import shaderstat.stats.name.PathNames;

/** Finds the changed lines that the preprocessor drops in every permutation of every shader that reads their file. */
final class DroppedLines {
    /** The changed lines of a stretch that no permutation has kept so far, and the most that any made of it. */
    private static final class ChangedStretch {
        final BitSet lines = new BitSet();
        Reach reach = Reach.NEVER;

        @Nullable
        DirectiveLine cause;
    }

    /** A range of lines before, and the range that stands in its place. */
    private record Hunk(int oldFrom, int oldTo, int from, int to) {}

    private final Map<InputFile, Directives> parsed = new HashMap<>();
    private final IdentityHashMap<Directives, Map<Integer, ChangedStretch>> open = new IdentityHashMap<>();

    private DroppedLines() {}

    static List<Unmeasured> find(List<ShaderEdits.Edit> edits, ShaderEdits judge, List<Job> jobsAfter) {
        DroppedLines dropped = new DroppedLines();
        Map<InputFile, List<String>> changed = changedFiles(edits, judge);
        changed.forEach((file, before) -> dropped.markChanges(dropped.parse(file), before));
        dropped.followPermutations(jobsAfter);
        List<Unmeasured> found = new ArrayList<>();
        changed.keySet().forEach(file -> dropped.describe(dropped.parse(file), found));
        return found;
    }

    /** The lines that each had before. A header that is new to the shader is left out, unless code moved into it. */
    private static Map<InputFile, List<String>> changedFiles(List<ShaderEdits.Edit> edits, ShaderEdits judge) {
        Map<InputFile, List<String>> changed = new LinkedHashMap<>();
        Set<InputFile> seen = new HashSet<>();
        for (ShaderEdits.Edit edit : edits) {
            List<InputFile> before = ShaderEdits.code(edit.before().stages().get(0));
            List<InputFile> after = ShaderEdits.code(edit.after().stages().get(0));
            for (int i = 0; i < after.size() && !before.isEmpty(); i++) {
                InputFile file = after.get(i);
                InputFile old = i == 0 ? before.get(0) : seen.contains(file) ? null : formerSelf(file, before, after);
                if (seen.add(file)
                        && old != null
                        && FileKind.of(file.name()) != FileKind.SPIRV
                        && !judge.isSameCode(old, file)) {
                    changed.put(file, CodeText.lines(old.text()));
                }
            }
        }
        return changed;
    }

    /** The include of the same name, the only one that the shader has stopped reading, or the file it was cut from. */
    private static @Nullable InputFile formerSelf(InputFile file, List<InputFile> before, List<InputFile> after) {
        List<InputFile> gone = new ArrayList<>();
        for (InputFile old : before.subList(1, before.size())) {
            if (old.name().equals(file.name())) {
                return old;
            }
            if (after.stream().noneMatch(other -> other.name().equals(old.name()))) {
                gone.add(old);
            }
        }
        String name = PathNames.fileNameOf(file.name());
        return gone.stream()
                .filter(old -> PathNames.fileNameOf(old.name()).equals(name))
                .findFirst()
                .or(() -> gone.size() == 1 ? Optional.of(gone.get(0)) : cutFrom(file, before, after))
                .orElse(null);
    }

    /** The file that has lost one of a header's conditions. */
    private static Optional<InputFile> cutFrom(InputFile header, List<InputFile> before, List<InputFile> after) {
        Set<String> moved = conditions(header);
        after.stream().filter(file -> !file.equals(header)).forEach(file -> moved.removeAll(conditions(file)));
        return before.stream()
                .filter(old -> !Collections.disjoint(conditions(old), moved))
                .findFirst();
    }

    private static Set<String> conditions(InputFile file) {
        return CodeText.lines(file.text()).stream()
                .filter(line -> line.startsWith("# if"))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private Directives parse(InputFile file) {
        return parsed.computeIfAbsent(file, unused -> Directives.of(file.name(), file.text()));
    }

    private void markChanges(Directives file, List<String> before) {
        int[] numbers = IntStream.range(0, file.lines().size())
                .filter(line -> !file.lines().get(line).isEmpty())
                .toArray();
        List<String> was = before.stream().filter(line -> !line.isEmpty()).toList();
        List<String> is = IntStream.of(numbers).mapToObj(file.lines()::get).toList();
        for (Hunk hunk : hunks(was, is)) {
            List<String> removed = was.subList(hunk.oldFrom, hunk.oldTo);
            if (hunk.from == hunk.to) {
                // A whole conditional that is taken out is a removal, and leaves no line to keep.
                if (hunk.from < numbers.length && removed.stream().noneMatch(line -> line.startsWith("# if"))) {
                    mark(file, numbers[hunk.from]);
                }
            } else if (!String.join(" ", removed).equals(String.join(" ", is.subList(hunk.from, hunk.to)))) {
                IntStream.range(hunk.from, hunk.to)
                        .filter(index -> !is.get(index).matches("# (?:el|endif).*"))
                        .forEach(index -> mark(file, numbers[index]));
            }
        }
    }

    /** The algorithm that stays within linear space gives a replacement as a removal and an insertion. */
    private static List<Hunk> hunks(List<String> was, List<String> is) {
        List<Hunk> hunks = new ArrayList<>();
        for (AbstractDelta<String> delta :
                DiffUtils.diff(was, is, new MyersDiffWithLinearSpace<>()).getDeltas()) {
            int oldFrom = delta.getSource().getPosition();
            int from = delta.getTarget().getPosition();
            int oldTo = oldFrom + delta.getSource().size();
            int to = from + delta.getTarget().size();
            Hunk last = hunks.isEmpty() ? null : hunks.get(hunks.size() - 1);
            if (last != null && last.oldTo == oldFrom) {
                hunks.set(
                        hunks.size() - 1,
                        new Hunk(last.oldFrom, oldTo, Math.min(last.from, from), Math.max(last.to, to)));
            } else {
                hunks.add(new Hunk(oldFrom, oldTo, from, to));
            }
        }
        return hunks;
    }

    private void mark(Directives file, int line) {
        open.computeIfAbsent(file, unused -> new TreeMap<>())
                .computeIfAbsent(file.stretchOf(line), unused -> new ChangedStretch())
                .lines
                .set(line);
    }

    /** As a rule the first permutation keeps every changed line, and that ends the search. */
    private void followPermutations(List<Job> jobs) {
        Set<List<Object>> followed = new HashSet<>();
        for (int i = 0; i < jobs.size() && !open.isEmpty(); i++) {
            for (JobStage stage : jobs.get(i).stages()) {
                List<InputFile> files = ShaderEdits.code(stage);
                if (files.stream().anyMatch(file -> open.containsKey(parsed.get(file)))
                        && followed.add(List.of(files.get(0), stage.macros()))) {
                    Conditionals.walk(files.stream().map(this::parse).toList(), stage.macros(), this::visit);
                }
            }
        }
    }

    private void visit(Directives file, int index, Reach reach, @Nullable DirectiveLine cause) {
        Map<Integer, ChangedStretch> stretches = open.get(file);
        ChangedStretch stretch = stretches == null ? null : stretches.get(index);
        if (stretches == null || stretch == null) {
            return;
        }
        if (reach == Reach.KEPT) {
            stretches.remove(index);
            open.remove(file, Map.of());
        } else if (stretch.cause == null || reach.compareTo(stretch.reach) > 0) {
            stretch.reach = reach;
            stretch.cause = cause;
        }
    }

    /** Code that no define can switch on is as good as a comment, so it is named and fails nothing. */
    private void describe(Directives file, List<Unmeasured> found) {
        for (Reach reach : List.of(Reach.UNDER_OTHER_DEFINES, Reach.NEVER)) {
            BitSet lines = new BitSet();
            DirectiveLine cause = null;
            for (ChangedStretch stretch : open.getOrDefault(file, Map.of()).values()) {
                if (stretch.reach == reach) {
                    lines.or(stretch.lines);
                    cause = cause == null ? stretch.cause : cause;
                }
            }
            if (!lines.isEmpty()) {
                String reason = "the preprocessor drops " + PathNames.fileNameOf(file.name()) + ":" + ranges(lines)
                        + " in every permutation"
                        + (cause == null ? "" : " (" + cause.toString().strip() + ")");
                boolean fails = reach == Reach.UNDER_OTHER_DEFINES;
                found.add(
                        new Unmeasured(file.name(), reason + (fails ? "; add one that keeps the change" : ""), fails));
            }
        }
    }

    /** As in {@code 4-6,9}, counted from 1. */
    private static String ranges(BitSet lines) {
        StringJoiner ranges = new StringJoiner(",");
        for (int first = lines.nextSetBit(0); first >= 0; first = lines.nextSetBit(lines.nextClearBit(first))) {
            int last = lines.nextClearBit(first);
            ranges.add(last == first + 1 ? "" + last : (first + 1) + "-" + last);
        }
        return ranges.toString();
    }
}
