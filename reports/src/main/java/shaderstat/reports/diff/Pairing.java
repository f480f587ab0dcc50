package shaderstat.reports.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Column;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.edit.FileMoves;
import shaderstat.stats.edit.FileVersions;
import shaderstat.stats.importer.StatisticsFile;
import shaderstat.stats.name.PathNames;

/**
 * Finds the former self of each shader: the one of its name, or else one whose name is gone. No shader has two
 * partners, so a permutation that is added beside the old ones has none.
 */
public final class Pairing {
    /** Past this many candidate pairs, the permutations of a file are paired in the order of their names. */
    private static final long MOST_CANDIDATES = 250_000;

    private final FileVersions versions;
    private final int[] rowsBefore;
    private final BitSet takenBefore = new BitSet();
    private final BitSet renamed = new BitSet();

    /** A shader without a partner of its own name. */
    private record Single(
            Row row, ShaderName name, @Nullable Long code, double size) {}

    private record Candidate(Single old, Single now, double distance) {}

    private Pairing(int[] rowsBefore, FileVersions versions) {
        this.rowsBefore = rowsBefore;
        this.versions = versions;
    }

    public static Pairing of(Run before, Run after, FileVersions versions) {
        Pairing pairing = new Pairing(after.table().rowsIn(before.table()), versions);
        // A log's shaders are numbered files with nothing to know them by.
        if (!before.info().backend().equals(StatisticsFile.SHADER_DB)) {
            pairing.followRenames(before.table(), after.table());
        }
        return pairing;
    }

    /** The partner of a row after, whether or not they compiled; or {@link RunTable#UNMATCHED}. */
    public int rowBefore(int rowAfter) {
        return rowsBefore[rowAfter];
    }

    public boolean isRenamed(int rowAfter) {
        return renamed.get(rowAfter);
    }

    private void followRenames(RunTable before, RunTable after) {
        Set<String> reused = releaseReusedNames(before, after);
        BitSet takenAfter = new BitSet();
        for (int row = 0; row < rowsBefore.length; row++) {
            if (rowsBefore[row] != RunTable.UNMATCHED) {
                takenAfter.set(row);
                takenBefore.set(rowsBefore[row]);
            }
        }
        List<Single> gone = takenAfter.cardinality() == after.size() ? List.of() : singles(before, takenBefore);
        if (gone.isEmpty()) {
            return;
        }
        List<Single> arrived = singles(after, takenAfter);
        Function<Single, @Nullable Object> content = single -> {
            long fingerprint = single.row.table().fingerprint(single.row.index());
            return fingerprint == RunTable.NO_FINGERPRINT ? null : fingerprint;
        };
        eachGroup(
                gone,
                arrived,
                single -> reused.contains(single.name.file()) ? null : single.name.file(),
                this::pairWithinFile);
        eachGroup(gone, arrived, content, this::pairEquals);
        pairMovedFiles(gone, arrived);
        eachGroup(gone, arrived, Single::code, this::pairEquals);
    }

    /**
     * Where files are renumbered, one takes the name that another gave up. A name pairs nothing if what it stood for is
     * now in another file, and what it stands for was in another.
     *
     * @return the files with such names
     */
    private Set<String> releaseReusedNames(RunTable before, RunTable after) {
        BitSet sameBefore = new BitSet();
        BitSet differing = new BitSet();
        Map<Long, Row> is = new HashMap<>();
        for (int row = 0; row < rowsBefore.length; row++) {
            int old = rowsBefore[row];
            if (old != RunTable.UNMATCHED && before.fingerprint(old) == after.fingerprint(row)) {
                sameBefore.set(old);
            } else if (after.fingerprint(row) != RunTable.NO_FINGERPRINT) {
                differing.set(row, old != RunTable.UNMATCHED);
                is.put(after.fingerprint(row), new Row(after, row));
            }
        }
        Set<String> files = new HashSet<>();
        if (differing.isEmpty()) {
            return files;
        }
        Map<Long, Row> was = new HashMap<>();
        for (int old = sameBefore.nextClearBit(0); old < before.size(); old = sameBefore.nextClearBit(old + 1)) {
            was.put(before.fingerprint(old), new Row(before, old));
        }
        for (int row : differing.stream().toArray()) {
            Row now = new Row(after, row);
            if (isInOtherFile(was.get(after.fingerprint(row)), now)
                    && isInOtherFile(is.get(before.fingerprint(rowsBefore[row])), now)) {
                rowsBefore[row] = RunTable.UNMATCHED;
                files.add(Objects.requireNonNull(ShaderName.of(now)).file());
            }
        }
        return files;
    }

    private static boolean isInOtherFile(@Nullable Row found, Row row) {
        ShaderName one = found == null ? null : ShaderName.of(found);
        ShaderName other = one == null ? null : ShaderName.of(row);
        return one != null && other != null && !one.file().equals(other.file());
    }

    /** A pipeline's name is its content, so there is no other name to find it under. */
    private static List<Single> singles(RunTable table, BitSet taken) {
        Column hash = table.columns().stream()
                .filter(column -> column.statistic().isHash())
                .findFirst()
                .orElse(null);
        Column size = table.column(Catalogue.standard().statistic("Instrs"));
        List<Single> singles = new ArrayList<>();
        for (int index = taken.nextClearBit(0); index < table.size(); index = taken.nextClearBit(index + 1)) {
            Row row = new Row(table, index);
            ShaderName name = row.isPipeline() ? null : ShaderName.of(row);
            if (name != null) {
                singles.add(new Single(
                        row,
                        name,
                        hash != null && hash.has(index) ? Long.valueOf(hash.hash(index)) : null,
                        size != null && size.has(index) ? size.value(index) : 0));
            }
        }
        return singles;
    }

    private void pairMovedFiles(List<Single> gone, List<Single> arrived) {
        SortedMap<String, List<Single>> from = byFile(openBefore(gone));
        SortedMap<String, List<Single>> to = byFile(openAfter(arrived));
        if (from.isEmpty() || to.isEmpty()) {
            return;
        }
        for (FileMoves.FileMove move :
                FileMoves.find(new TreeSet<>(from.keySet()), new TreeSet<>(to.keySet()), versions)) {
            eachGroup(
                    from.getOrDefault(move.from(), List.of()),
                    to.getOrDefault(move.to(), List.of()),
                    single -> "",
                    this::pairWithinFile);
        }
    }

    private static SortedMap<String, List<Single>> byFile(List<Single> singles) {
        SortedMap<String, List<Single>> byFile = new TreeMap<>();
        for (Single single : singles) {
            byFile.computeIfAbsent(single.name.file(), unused -> new ArrayList<>())
                    .add(single);
        }
        return byFile;
    }

    /** Shaders with equal content. Copies are told apart by their files' names, where they kept them. */
    private void pairEquals(List<Single> gone, List<Single> arrived) {
        eachGroup(gone, arrived, single -> PathNames.fileNameOf(single.name.file()), this::pairInOrder);
        pairInOrder(openBefore(gone), openAfter(arrived));
    }

    /** The name of a file's only entry point is no part of its shader's name, but it is in the file's old text. */
    private void pairWithinFile(List<Single> gone, List<Single> arrived) {
        String file = gone.get(0).name.file();
        Map<String, Boolean> wasThere = new TreeMap<>();
        List<Single> oldEntryPoints = arrived.stream()
                .filter(single -> wasThere.computeIfAbsent(
                        single.name.choices().getOrDefault(ShaderName.ENTRY, ""),
                        entry -> entry.isEmpty()
                                || Pattern.compile("\\b" + entry + "\\b")
                                        .matcher(versions.before(file))
                                        .find()))
                .toList();
        pairPermutations(gone, oldEntryPoints);
        pairPermutations(openBefore(gone), openAfter(arrived));
    }

    /** First those that agree in every choice that both sides offer, and then the rest. */
    private void pairPermutations(List<Single> gone, List<Single> arrived) {
        Set<Map.Entry<String, String>> offered = choices(gone);
        offered.retainAll(choices(arrived));
        Function<Single, @Nullable Object> common = single -> single.name.choices().entrySet().stream()
                .filter(offered::contains)
                .toList();
        eachGroup(gone, arrived, common, this::pairNearest);
        pairNearest(openBefore(gone), openAfter(arrived));
    }

    private static Set<Map.Entry<String, String>> choices(List<Single> singles) {
        Set<Map.Entry<String, String>> choices = new HashSet<>();
        singles.forEach(single -> choices.addAll(single.name.choices().entrySet()));
        return choices;
    }

    private void pairNearest(List<Single> allGone, List<Single> allArrived) {
        eachGroup(allGone, allArrived, Single::code, this::pairInOrder);
        List<Single> gone = openBefore(allGone);
        List<Single> arrived = openAfter(allArrived);
        if ((long) gone.size() * arrived.size() > MOST_CANDIDATES) {
            pairInOrder(gone, arrived);
            return;
        }
        List<Candidate> candidates = new ArrayList<>();
        for (Single old : gone) {
            for (Single now : arrived) {
                candidates.add(new Candidate(old, now, old.name.distance(now.name)));
            }
        }
        // Where the names cannot say which of several is the successor, the largest is judged: the others pass as new.
        boolean someAreNew = arrived.size() > gone.size();
        candidates.sort(Comparator.comparing((Candidate each) -> compiled(each.old) != compiled(each.now))
                .thenComparingDouble(Candidate::distance)
                .thenComparingDouble(each -> someAreNew ? -each.now.size : 0)
                .thenComparingDouble(each -> Math.abs(each.now.size - each.old.size)));
        candidates.forEach(each -> pair(each.old, each.now));
    }

    private static boolean compiled(Single single) {
        return single.row.status() == Status.OK;
    }

    private void pairInOrder(List<Single> gone, List<Single> arrived) {
        for (int i = 0; i < Math.min(gone.size(), arrived.size()); i++) {
            pair(gone.get(i), arrived.get(i));
        }
    }

    private void pair(Single old, Single now) {
        if (!takenBefore.get(old.row.index()) && rowsBefore[now.row.index()] == RunTable.UNMATCHED) {
            takenBefore.set(old.row.index());
            renamed.set(now.row.index());
            rowsBefore[now.row.index()] = old.row.index();
        }
    }

    /** Gives {@code pair} the open shaders of each side that share a stage and a key. A null key is shared by none. */
    private void eachGroup(
            List<Single> gone,
            List<Single> arrived,
            Function<Single, @Nullable Object> key,
            BiConsumer<List<Single>, List<Single>> pair) {
        Map<Object, List<Single>> after = groups(openAfter(arrived), key);
        groups(openBefore(gone), key).forEach((shared, before) -> {
            List<Single> others = after.get(shared);
            if (others != null) {
                pair.accept(before, others);
            }
        });
    }

    private static Map<Object, List<Single>> groups(List<Single> singles, Function<Single, @Nullable Object> key) {
        Map<Object, List<Single>> groups = new LinkedHashMap<>();
        for (Single single : singles) {
            Object value = key.apply(single);
            if (value != null) {
                groups.computeIfAbsent(Arrays.asList(single.row.stage(), value), unused -> new ArrayList<>())
                        .add(single);
            }
        }
        return groups;
    }

    private List<Single> openBefore(List<Single> singles) {
        return singles.stream()
                .filter(single -> !takenBefore.get(single.row.index()))
                .toList();
    }

    private List<Single> openAfter(List<Single> singles) {
        return singles.stream()
                .filter(single -> rowsBefore[single.row.index()] == RunTable.UNMATCHED)
                .toList();
    }
}
