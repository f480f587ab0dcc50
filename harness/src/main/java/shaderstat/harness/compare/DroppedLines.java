package shaderstat.harness.compare;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import shaderstat.corpus.conditional.Conditionals.Reach;
import shaderstat.corpus.conditional.Definitions;
import shaderstat.corpus.conditional.Directives.DirectiveLine;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.source.FileKind;
import shaderstat.harness.compare.Coverage.Fate;
import shaderstat.reports.diff.Unmeasured;
import shaderstat.stats.name.PathNames;

/**
 * Finds the changed lines that no permutation of any shader compiles: those that the preprocessor drops, and those of a
 * definition that only dropped lines use.
 */
final class DroppedLines {
    private final Coverage coverage;
    private final Map<InputFile, Definitions> definitions = new HashMap<>();
    private final List<Unmeasured> found = new ArrayList<>();

    private DroppedLines(Coverage coverage) {
        this.coverage = coverage;
    }

    /** @param allCompile asks the compiler of the side after */
    static List<Unmeasured> find(Map<InputFile, BitSet> changed, List<Job> jobsAfter, Predicate<List<Job>> allCompile) {
        DroppedLines dropped = new DroppedLines(Coverage.of(changed.keySet(), jobsAfter, allCompile));
        changed.forEach(dropped::judge);
        return dropped.found;
    }

    private void judge(InputFile file, BitSet changed) {
        BitSet failing = new BitSet();
        BitSet harmless = new BitSet();
        Map<String, BitSet> byDefinition = new TreeMap<>();
        for (int line : changed.stream().toArray()) {
            Fate fate = coverage.fateOf(file, line);
            String owner = definitionsOf(file).ownerOf(line);
            if (fate.reach() != Reach.KEPT) {
                (fails(file, line, fate) ? failing : harmless).set(line);
            } else if (owner != null) {
                byDefinition.computeIfAbsent(owner, unused -> new BitSet()).set(line);
            }
        }
        addDropped(file, failing, true);
        addDropped(file, harmless, false);
        byDefinition.forEach((name, lines) -> droppedUse(name, coverage.companionsOf(file))
                .ifPresent(use -> add(
                        file,
                        place(file, lines) + " changes " + name + ", and the preprocessor drops its uses",
                        use,
                        true)));
    }

    /**
     * Code that no define can switch on is as good as a comment. What a compiler's own macro leaves out is often the
     * host's half of a C header, or the same declarations for another API.
     */
    private boolean fails(InputFile file, int line, Fate fate) {
        return fate.reach() == Reach.UNDER_OTHER_DEFINES
                && (!fate.isCompilersChoice()
                        || (!FileKind.isCHeader(file.name())
                                && definitionsOf(file).isInFunction(line)));
    }

    /** One of the uses of a name, if every chain of uses that starts from it ends in a dropped line. */
    private Optional<Fate> droppedUse(String name, Set<InputFile> files) {
        Fate dropped = null;
        Set<String> seen = new HashSet<>(Set.of(name));
        for (Deque<String> pending = new ArrayDeque<>(seen); !pending.isEmpty(); ) {
            String used = pending.remove();
            if (coverage.isEntryPoint(used)) {
                return Optional.empty();
            }
            int uses = 0;
            for (InputFile file : files) {
                for (int line : definitionsOf(file).usesOf(used)) {
                    uses++;
                    Fate fate = coverage.fateSoFar(file, line);
                    String owner = definitionsOf(file).ownerOf(line);
                    if (fate.reach().compareTo(Reach.UNDECIDED) < 0) {
                        dropped = dropped == null && fails(file, line, fate) ? fate : dropped;
                    } else if (owner == null) {
                        return Optional.empty();
                    } else if (seen.add(owner)) {
                        pending.add(owner);
                    }
                }
            }
            if (uses == 0) {
                // An attribute or a pasted token may name it.
                return Optional.empty();
            }
        }
        return Optional.ofNullable(dropped);
    }

    private Definitions definitionsOf(InputFile file) {
        return definitions.computeIfAbsent(file, unused -> Definitions.of(coverage.directives(file)));
    }

    private void addDropped(InputFile file, BitSet lines, boolean fails) {
        if (!lines.isEmpty()) {
            add(
                    file,
                    "the preprocessor drops " + place(file, lines),
                    coverage.fateOf(file, lines.nextSetBit(0)),
                    fails);
        }
    }

    private void add(InputFile file, String what, Fate fate, boolean fails) {
        DirectiveLine cause = fate.cause();
        String reason = what + " in every permutation"
                + (cause == null ? "" : " (" + cause.toString().strip() + ")");
        found.add(new Unmeasured(
                file.name(),
                reason + (fails && !fate.isCompilersChoice() ? "; add one that keeps the change" : ""),
                fails));
    }

    /** As in {@code lit.frag:4-6,9}, counted from 1. */
    private static String place(InputFile file, BitSet lines) {
        StringJoiner ranges = new StringJoiner(",", PathNames.fileNameOf(file.name()) + ":", "");
        for (int first = lines.nextSetBit(0); first >= 0; first = lines.nextSetBit(lines.nextClearBit(first))) {
            int last = lines.nextClearBit(first);
            ranges.add(last == first + 1 ? "" + last : (first + 1) + "-" + last);
        }
        return ranges.toString();
    }
}
