package shaderstat.harness.blame;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiff;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.harness.blame.FileDiff.Entry;
import shaderstat.reports.blame.SourceEdit;

/**
 * Groups the changed lines of some files into edits. Lines that moved, also between files, are one edit with the place
 * that they left, so that what they cost there and what they cost now cancel.
 */
final class EditFinder {
    /** Fewer letters and digits than this are equal by chance; git's test for moved lines has the same figure. */
    private static final int LEAST_MOVED = 20;

    /** Of a line as common as a brace, only this many occurrences are tried as the start of a move. */
    private static final int MOST_CANDIDATES = 32;

    /** Up to this many neighbouring lines that were each changed in place are told apart. */
    private static final int MOST_SPLIT = 4;

    /** A longer run of changed lines is a rewrite, and stays one edit. */
    private static final int MOST_ALIGNED = 60;

    private static final Pattern NAME = Pattern.compile("\\b[A-Za-z_]\\w*");

    private record Position(FileDiff file, int index) {
        @Nullable
        Entry plus(int offset) {
            return index + offset < file.entries.size() ? file.entries.get(index + offset) : null;
        }
    }

    private EditFinder() {}

    /** Gives each changed entry its edit. */
    static void assign(Collection<FileDiff> files) {
        Map<String, List<Position>> added = new HashMap<>();
        positions(files).filter(at -> entry(at).before == null).forEach(at -> added.computeIfAbsent(
                        entry(at).line().code(), code -> new ArrayList<>())
                .add(at));
        positions(files)
                .filter(at -> entry(at).after == null && entry(at).edit == null)
                .forEach(at -> findMove(at, added.getOrDefault(entry(at).line().code(), List.of())));
        for (FileDiff file : files) {
            List<Entry> run = new ArrayList<>();
            for (int index = 0; index <= file.entries.size(); index++) {
                Entry entry = new Position(file, index).plus(0);
                if (entry != null && entry.isChanged() && entry.edit == null) {
                    run.add(entry);
                } else if (!run.isEmpty()) {
                    split(new Position(file, index), run);
                    run.clear();
                }
            }
        }
    }

    private static Stream<Position> positions(Collection<FileDiff> files) {
        return files.stream()
                .flatMap(file -> IntStream.range(0, file.entries.size()).mapToObj(index -> new Position(file, index)));
    }

    private static Entry entry(Position at) {
        return at.file.entries.get(at.index);
    }

    private static void findMove(Position from, List<Position> candidates) {
        Position to = candidates.stream()
                .limit(MOST_CANDIDATES)
                .max(Comparator.comparingInt(each -> equalLines(from, each)))
                .orElse(null);
        if (to == null) {
            return;
        }
        int length = equalLines(from, to);
        List<Entry> removed = from.file.entries.subList(from.index, from.index + length);
        List<Entry> added = to.file.entries.subList(to.index, to.index + length);
        if (removed.stream()
                        .flatMapToInt(each -> each.line().code().chars())
                        .filter(Character::isLetterOrDigit)
                        .count()
                < LEAST_MOVED) {
            return;
        }
        // Several files may have given up the same lines for one copy in a header.
        SourceEdit earlier = entry(to).edit;
        if (earlier != null) {
            removed.forEach(entry -> entry.edit = earlier);
        } else {
            join(to, Stream.concat(removed.stream(), added.stream()).toList());
        }
    }

    private static int equalLines(Position from, Position to) {
        for (int length = 0; ; length++) {
            Entry removed = from.plus(length);
            Entry added = to.plus(length);
            if (removed == null
                    || added == null
                    || removed.after != null
                    || added.before != null
                    || !Objects.equals(added.edit, entry(to).edit)
                    || !removed.line().code().equals(added.line().code())) {
                return length;
            }
        }
    }

    /** Lines that were touched up in place are set apart from the rest, as a rename often runs through a real edit. */
    private static void split(Position end, List<Entry> run) {
        List<Entry> removed = run.stream().filter(entry -> entry.after == null).toList();
        List<Entry> added = run.stream().filter(entry -> entry.before == null).toList();
        if (run.size() > MOST_ALIGNED) {
            join(end, run);
            return;
        }
        List<List<Entry>> edits = new ArrayList<>();
        for (AbstractDelta<String> part : DiffUtils.diff(
                        codes(removed), codes(added), new MyersDiff<>(EditFinder::alike), null, true)
                .getDeltas()) {
            List<Entry> old = chunk(removed, part.getSource());
            List<Entry> now = chunk(added, part.getTarget());
            if (old.size() == now.size() && now.size() <= MOST_SPLIT) {
                IntStream.range(0, now.size()).forEach(i -> edits.add(List.of(old.get(i), now.get(i))));
            } else {
                edits.add(Stream.concat(old.stream(), now.stream()).toList());
            }
        }
        absorbRemovals(edits);
        // Each edit's new lines must follow its old ones, for a text in which only some of the edits are made.
        Collections.copy(
                end.file.entries.subList(end.index - run.size(), end.index),
                edits.stream().flatMap(List::stream).toList());
        int index = end.index - run.size();
        for (List<Entry> edit : edits) {
            join(new Position(end.file, index), edit);
            index += edit.size();
        }
    }

    /** Lines that went were replaced by the new ones beside them, and what they cost is set against those. */
    private static void absorbRemovals(List<List<Entry>> edits) {
        for (int i = edits.size() - 1; i >= 0 && edits.size() > 1; i--) {
            if (edits.get(i).stream().allMatch(entry -> entry.after == null)) {
                int first = Math.min(i, edits.size() - 2);
                List<Entry> both = new ArrayList<>(edits.get(first));
                both.addAll(edits.remove(first + 1));
                both.sort(Comparator.comparing(entry -> entry.after != null));
                edits.set(first, both);
            }
        }
    }

    private static List<String> codes(List<Entry> entries) {
        return entries.stream().map(entry -> entry.line().code()).toList();
    }

    /** Whether two lines differ only in names, or have most of their tokens in common. */
    private static boolean alike(String one, String other) {
        Set<String> tokens = new HashSet<>(List.of(one.split(" ", -1)));
        Set<String> others = new HashSet<>(List.of(other.split(" ", -1)));
        long shared = tokens.stream().filter(others::contains).count();
        return 10 * shared >= 6L * Math.max(tokens.size(), others.size())
                || NAME.matcher(one).replaceAll("_").equals(NAME.matcher(other).replaceAll("_"));
    }

    private static List<Entry> chunk(List<Entry> entries, Chunk<String> part) {
        return entries.subList(part.getPosition(), part.getPosition() + part.size());
    }

    /** Makes one edit of the entries. One that adds nothing stands at the next line that is there now. */
    private static void join(Position near, List<Entry> entries) {
        List<FileDiff.CodeLine> added = entries.stream()
                .map(entry -> entry.after)
                .filter(Objects::nonNull)
                .toList();
        int first = added.isEmpty() ? lineNear(near) : added.get(0).first();
        int last = added.isEmpty() ? first : added.get(added.size() - 1).last();
        int indent = entries.stream()
                .flatMap(entry -> entry.line().written().stream())
                .mapToInt(text -> text.length() - text.stripLeading().length())
                .min()
                .orElse(0);
        List<String> diff = entries.stream()
                .flatMap(entry -> entry.line().written().stream()
                        .map(text -> (entry.after == null ? "- " : "+ ") + text.substring(indent)))
                .toList();
        SourceEdit edit = new SourceEdit(near.file.versions.latest().name(), near.file.path(), first, last, diff);
        entries.forEach(entry -> entry.edit = edit);
    }

    private static int lineNear(Position near) {
        int line = 1;
        for (int index = 0; index < near.file.entries.size(); index++) {
            FileDiff.CodeLine after = near.file.entries.get(index).after;
            line = after == null ? line : after.first();
            if (after != null && index >= near.index) {
                break;
            }
        }
        return line;
    }
}
