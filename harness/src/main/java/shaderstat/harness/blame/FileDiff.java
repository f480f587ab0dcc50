package shaderstat.harness.blame;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.harness.profile.LineCosts;
import shaderstat.harness.profile.ShaderFile;
import shaderstat.reports.blame.SourceEdit;
import shaderstat.stats.edit.CodeText;
import shaderstat.stats.name.PathNames;

/** The two versions of a source file, merged line by line. Comments and layout are no change. */
final class FileDiff {
    /**
     * A line with code on it, or all the lines of a directive.
     *
     * @param code its tokens
     * @param text its lines as written, and after them those up to the next code
     */
    record CodeLine(int first, int last, String code, List<String> text) {
        List<String> written() {
            return text.subList(0, last - first + 1);
        }
    }

    /** A line of either version, or of both. */
    static final class Entry {
        final @Nullable CodeLine before;
        final @Nullable CodeLine after;

        /** The edit that adds or removes it, once {@link EditFinder} has run. */
        @Nullable
        SourceEdit edit;

        private Entry(@Nullable CodeLine before, @Nullable CodeLine after) {
            this.before = before;
            this.after = after;
        }

        CodeLine line() {
            return Objects.requireNonNull(after != null ? after : before);
        }

        boolean isChanged() {
            return before == null || after == null;
        }
    }

    /** The two versions of a file, of which one may be missing. */
    record Versions(@Nullable ShaderFile before, @Nullable ShaderFile after) {
        /** Each of a stage's files with its counterpart: the stage's own, that of its name, or one that has moved. */
        static List<Versions> of(List<ShaderFile> before, List<ShaderFile> after) {
            List<ShaderFile> left = new ArrayList<>(before);
            Set<String> names = after.stream().map(ShaderFile::name).collect(Collectors.toSet());
            List<Versions> pairs = new ArrayList<>();
            for (ShaderFile file : after) {
                Optional<ShaderFile> old = left.stream()
                        .filter(each -> each.name().equals(file.name()))
                        .findFirst()
                        .or(() -> left.stream()
                                .filter(each -> !names.contains(each.name()))
                                .filter(each -> pairs.isEmpty()
                                        || each.content().equals(file.content())
                                        || PathNames.fileNameOf(each.name()).equals(PathNames.fileNameOf(file.name())))
                                .findFirst());
                old.ifPresent(left::remove);
                pairs.add(new Versions(old.orElse(null), file));
            }
            left.forEach(file -> pairs.add(new Versions(file, null)));
            return pairs;
        }

        boolean differ() {
            return before == null || after == null || !before.content().equals(after.content());
        }

        ShaderFile latest() {
            return Objects.requireNonNull(after != null ? after : before);
        }
    }

    final Versions versions;
    final List<Entry> entries = new ArrayList<>();
    private final NavigableMap<Integer, Entry> byLineBefore = new TreeMap<>();
    private final NavigableMap<Integer, Entry> byLineAfter = new TreeMap<>();
    private @Nullable String path;

    private FileDiff(Versions versions) {
        this.versions = versions;
    }

    static FileDiff of(Versions versions) {
        FileDiff diff = new FileDiff(versions);
        List<CodeLine> old = codeLines(versions.before);
        List<CodeLine> now = codeLines(versions.after);
        Iterator<CodeLine> before = old.iterator();
        Iterator<CodeLine> after = now.iterator();
        for (AbstractDelta<String> delta : DiffUtils.diff(codes(old), codes(now), new MyersDiffWithLinearSpace<>())
                .getDeltas()) {
            while (diff.byLineBefore.size() < delta.getSource().getPosition()) {
                diff.add(before.next(), after.next());
            }
            delta.getSource().getLines().forEach(line -> diff.add(before.next(), null));
            delta.getTarget().getLines().forEach(line -> diff.add(null, after.next()));
        }
        before.forEachRemaining(line -> diff.add(line, after.next()));
        diff.endInsertionsAtBraces();
        return diff;
    }

    /** A new function can as well be seen as starting with the brace that closes the one above it, but no reader does. */
    private void endInsertionsAtBraces() {
        for (int start = 0, end = 0; start < entries.size(); start = Math.max(start + 1, end)) {
            for (end = start; end < entries.size() && entries.get(end).before == null; ) {
                end++;
            }
            boolean insertion =
                    end > start && end < entries.size() && !entries.get(end).isChanged();
            if (insertion
                    && Stream.of(start, end)
                            .allMatch(index -> entries.get(index).line().code.equals("}"))) {
                Entry kept = entries.get(end);
                entries.set(start, indexed(new Entry(kept.before, entries.get(start).after)));
                entries.set(end, indexed(new Entry(null, kept.after)));
                end = start;
            }
        }
    }

    private static List<String> codes(List<CodeLine> lines) {
        return lines.stream().map(CodeLine::code).toList();
    }

    private static List<CodeLine> codeLines(@Nullable ShaderFile file) {
        String source = file == null ? "" : file.text();
        List<String> text = source.lines().toList();
        List<String> code = CodeText.lines(source);
        int[] starts = IntStream.range(0, Math.min(text.size(), code.size()))
                .filter(line -> !code.get(line).isEmpty())
                .toArray();
        List<CodeLine> lines = new ArrayList<>();
        for (int i = 0; i < starts.length; i++) {
            int end = i + 1 < starts.length ? starts[i + 1] : text.size();
            int last = starts[i];
            while (last + 1 < end && text.get(last).endsWith("\\")) {
                last++;
            }
            lines.add(new CodeLine(starts[i] + 1, last + 1, code.get(starts[i]), text.subList(starts[i], end)));
        }
        return lines;
    }

    private void add(@Nullable CodeLine before, @Nullable CodeLine after) {
        // The algorithm may give an insertion before the deletion next to it, and a reader expects the old lines first.
        int index = entries.size();
        while (after == null && index > 0 && entries.get(index - 1).before == null) {
            index--;
        }
        entries.add(index, indexed(new Entry(before, after)));
    }

    private Entry indexed(Entry entry) {
        if (entry.before != null) {
            byLineBefore.put(entry.before.first, entry);
        }
        if (entry.after != null) {
            byLineAfter.put(entry.after.first, entry);
        }
        return entry;
    }

    /** The entry that a place in one side's code falls in, if it is in this file. */
    @Nullable
    Entry at(LineCosts.Place place, boolean after) {
        ShaderFile file = after ? versions.after : versions.before;
        Map.Entry<Integer, Entry> found = file != null && file.name().equals(place.file())
                ? (after ? byLineAfter : byLineBefore).floorEntry(place.line())
                : null;
        return found == null ? null : found.getValue();
    }

    /** From the top of the repository. A file that is gone has only its name. */
    String path() {
        if (path == null) {
            path = versions.after == null ? versions.latest().name() : versions.after.path();
        }
        return path;
    }

    /** In the order of the file. */
    Stream<SourceEdit> edits() {
        return entries.stream()
                .map(entry -> entry.edit)
                .filter(Objects::nonNull)
                .distinct();
    }

    /** The file as it would be if only some of the edits had been made. */
    String textWith(Set<SourceEdit> made) {
        return entries.stream()
                .filter(entry -> !entry.isChanged() || made.contains(entry.edit) == (entry.after != null))
                .flatMap(entry -> entry.line().text.stream())
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
