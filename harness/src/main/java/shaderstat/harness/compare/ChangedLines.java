package shaderstat.harness.compare;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.source.FileKind;
import shaderstat.stats.edit.CodeText;
import shaderstat.stats.name.PathNames;

/** The lines whose code changed, in each file that an edited shader reads. */
final class ChangedLines {
    /** A range of lines before, and the range that stands in its place. */
    private record Hunk(int oldFrom, int oldTo, int from, int to) {}

    private ChangedLines() {}

    /** Counted from 0. A header that is new to the shader is left out, unless code moved into it. */
    static Map<InputFile, BitSet> of(List<ShaderEdits.Edit> edits, ShaderEdits judge) {
        Map<InputFile, BitSet> changed = new LinkedHashMap<>();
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
                    changed.put(file, changes(CodeText.lines(old.text()), CodeText.lines(file.text())));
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

    private static BitSet changes(List<String> before, List<String> after) {
        BitSet changed = new BitSet();
        int[] numbers = IntStream.range(0, after.size())
                .filter(line -> !after.get(line).isEmpty())
                .toArray();
        List<String> was = before.stream().filter(line -> !line.isEmpty()).toList();
        List<String> is = IntStream.of(numbers).mapToObj(after::get).toList();
        for (Hunk hunk : hunks(was, is)) {
            List<String> removed = was.subList(hunk.oldFrom, hunk.oldTo);
            if (hunk.from == hunk.to) {
                // A whole conditional that is taken out is a removal, and leaves no line to keep.
                if (hunk.from < numbers.length && removed.stream().noneMatch(line -> line.startsWith("# if"))) {
                    changed.set(numbers[hunk.from]);
                }
            } else if (!String.join(" ", removed).equals(String.join(" ", is.subList(hunk.from, hunk.to)))) {
                IntStream.range(hunk.from, hunk.to)
                        .filter(index -> !is.get(index).matches("# (?:el|endif).*"))
                        .forEach(index -> changed.set(numbers[index]));
            }
        }
        return changed;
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
}
