package shaderstat.stats.edit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import shaderstat.stats.name.PathNames;

/**
 * Finds where the code of some files went. Git's own test, that half of the larger file is in both, misses a file
 * that moved and grew, which is the one that a gate is there for.
 */
public final class FileMoves {
    /** Fewer statements than this are shared by chance. */
    private static final int LEAST_SHARED = 3;

    /** A statement in more files than this tells nothing, and counting it would take quadratic time. */
    private static final int MOST_FILES_WITH_A_STATEMENT = 100;

    /** Among more new files than this in one folder, like names come by chance. */
    private static final int MOST_SUCCESSORS_TRIED = 20;

    private static final Pattern WORD_BREAK = Pattern.compile("[_ -]+|(?<=[a-z])(?=[A-Z\\d])");

    /** A file may have gone to several, as when it is split, and several may have gone to one. */
    public record FileMove(String from, String to) {}

    private record Overlap(FileMove move, int shared, int smaller, int larger) {
        boolean isMove() {
            boolean sameName = PathNames.fileNameOf(move.from).equals(PathNames.fileNameOf(move.to));
            return 2 * shared >= larger
                    || (shared >= LEAST_SHARED && 2 * shared > smaller)
                    || (sameName && 4 * shared >= smaller);
        }

        double likeness() {
            return (double) shared / smaller + (double) shared / larger;
        }
    }

    private final SortedSet<String> gone;
    private final SortedSet<String> arrived;
    private final FileVersions versions;
    private final Set<FileMove> moves = new LinkedHashSet<>();

    private FileMoves(SortedSet<String> gone, SortedSet<String> arrived, FileVersions versions) {
        this.gone = gone;
        this.arrived = arrived;
        this.versions = versions;
    }

    /** The moves from the files that lost shaders to those that gained some, the surest first. */
    public static List<FileMove> find(SortedSet<String> gone, SortedSet<String> arrived, FileVersions versions) {
        FileMoves found = new FileMoves(gone, arrived, versions);
        found.addRenames();
        found.addOverlaps();
        found.addNamesakes();
        found.addSuccessors();
        return List.copyOf(found.moves);
    }

    private void addRenames() {
        Map<String, String> renames = versions.renames();
        for (String from : gone) {
            String to = renames.get(from);
            if (to != null && arrived.contains(to)) {
                moves.add(new FileMove(from, to));
            }
        }
    }

    private void addOverlaps() {
        Map<String, Integer> sizes = new HashMap<>();
        Map<String, List<String>> filesByStatement = new HashMap<>();
        for (String from : gone) {
            Set<String> statements = CodeText.statements(versions.before(from));
            sizes.put(from, statements.size());
            for (String statement : statements) {
                filesByStatement
                        .computeIfAbsent(statement, unused -> new ArrayList<>())
                        .add(from);
            }
        }
        filesByStatement.values().removeIf(files -> files.size() > MOST_FILES_WITH_A_STATEMENT);
        List<Overlap> overlaps = new ArrayList<>();
        for (String to : arrived) {
            Set<String> statements = statementsAfter(to);
            Map<String, Integer> shared = new HashMap<>();
            for (String statement : statements) {
                filesByStatement
                        .getOrDefault(statement, List.of())
                        .forEach(from -> shared.merge(from, 1, Integer::sum));
            }
            shared.forEach((from, count) -> {
                int size = sizes.getOrDefault(from, 0);
                overlaps.add(new Overlap(
                        new FileMove(from, to),
                        count,
                        Math.min(size, statements.size()),
                        Math.max(size, statements.size())));
            });
        }
        overlaps.stream()
                .filter(Overlap::isMove)
                .sorted(Comparator.comparingDouble(Overlap::likeness).reversed().thenComparing(overlap -> overlap.move
                        .from))
                .forEach(overlap -> moves.add(overlap.move));
    }

    /** With those of a header that is new or was a shader, as the file may be a wrapper round the old code. */
    private Set<String> statementsAfter(String file) {
        String text = versions.after(file);
        Set<String> statements = CodeText.statements(text);
        for (String written : CodeText.includes(text)) {
            for (String folder : List.of(PathNames.folderOf(file), "")) {
                String header = PathNames.resolve(folder, written);
                if (header != null
                        && (gone.contains(header) || versions.before(header).isEmpty())) {
                    statements.addAll(CodeText.statements(versions.after(header)));
                }
            }
        }
        return statements;
    }

    /**
     * A file that was written anew is still known by its name: under another extension, in a folder that moved, or in
     * any folder where there is no text to say otherwise.
     */
    private void addNamesakes() {
        Set<FileMove> folders = new HashSet<>();
        moves.forEach(move -> folders.add(foldersOf(move)));
        versions.renames().forEach((from, to) -> folders.add(foldersOf(new FileMove(from, to))));
        Map<String, List<String>> byStem = arrived.stream().collect(Collectors.groupingBy(PathNames::stemOf));
        for (String from : gone) {
            List<String> namesakes = byStem.getOrDefault(PathNames.stemOf(from), List.of());
            List<String> sameName = namesakes.stream()
                    .filter(to -> PathNames.fileNameOf(to).equals(PathNames.fileNameOf(from)))
                    .toList();
            for (String to : namesakes) {
                FileMove folder = foldersOf(new FileMove(from, to));
                if (folder.from.equals(folder.to)
                        || folders.contains(folder)
                        || (sameName.equals(List.of(to)) && !hasText(from))) {
                    moves.add(new FileMove(from, to));
                }
            }
        }
    }

    /** A file that takes the place of another in its folder, under that name with words added or taken away. */
    private void addSuccessors() {
        Set<String> placed = moves.stream().map(FileMove::to).collect(Collectors.toSet());
        Map<String, List<String>> byFolder =
                arrived.stream().filter(to -> !placed.contains(to)).collect(Collectors.groupingBy(PathNames::folderOf));
        byFolder.values().removeIf(files -> files.size() > MOST_SUCCESSORS_TRIED);
        for (String from : gone) {
            for (String to : byFolder.getOrDefault(PathNames.folderOf(from), List.of())) {
                if (extendsName(from, to) || extendsName(to, from)) {
                    moves.add(new FileMove(from, to));
                }
            }
        }
    }

    /** As {@code blur_v2}, {@code blur2} and {@code FastBlur} do that of {@code blur}. */
    private static boolean extendsName(String longer, String shorter) {
        List<String> more = words(longer);
        List<String> fewer = words(shorter);
        return more.size() > fewer.size() && Collections.indexOfSubList(more, fewer) >= 0;
    }

    private static List<String> words(String file) {
        return WORD_BREAK
                .splitAsStream(PathNames.stemOf(file))
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    private boolean hasText(String file) {
        String text = versions.before(file);
        return !text.isEmpty() && !CodeText.isBinary(text);
    }

    private static FileMove foldersOf(FileMove move) {
        return new FileMove(PathNames.folderOf(move.from), PathNames.folderOf(move.to));
    }
}
