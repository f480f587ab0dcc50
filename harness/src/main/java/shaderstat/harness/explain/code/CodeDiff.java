package shaderstat.harness.explain.code;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.Change;
import com.github.difflib.patch.DeltaType;
import com.github.difflib.patch.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/**
 * A unified diff in which numbering makes no noise. Two lines are the same if they have one shape and their operands
 * come from lines that go together. Every line is shown with the names after; a value that exists only before gets a
 * prime, as in {@code %7'}.
 */
public final class CodeDiff {
    private static final int CONTEXT = 3;
    private static final int FILE_HEADER = 2;

    private final CodeListing before;
    private final CodeListing after;
    private final Alignment alignment;

    private CodeDiff(CodeListing before, CodeListing after) {
        this.before = before;
        this.after = after;
        alignment = new Alignment(before.lines.size());
        List<String> old = before.withOperands(before.shapes);
        List<String> now = after.withOperands(after.shapes);
        // The surest pairs are made first, so that the looser ones cannot stray.
        alignment.refine(before.withOperands(old), after.withOperands(now));
        alignment.refine(old, now);
        alignment.refine(before.shapes, after.shapes);
        alignment.refine(before.operations, after.operations);
    }

    /** The hunks, or nothing if the two differ in numbering at most. */
    public static List<String> of(String before, String after) {
        return before.equals(after) ? List.of() : new CodeDiff(new CodeListing(before), new CodeListing(after)).hunks();
    }

    private List<String> hunks() {
        List<String> shown = new ArrayList<>();
        List<Change> changes = new ArrayList<>();
        int fromBefore = 0;
        int fromAfter = 0;
        for (int line = 0; line < before.lines.size(); line++) {
            int partner = alignment.partner(line);
            if (partner == Alignment.NONE || !isSame(line, partner)) {
                shown.add(CodeListing.VALUE
                        .matcher(before.lines.get(line))
                        .replaceAll(value -> Matcher.quoteReplacement(renamed(value.group()))));
                continue;
            }
            shown.add(after.lines.get(partner));
            addChange(changes, fromBefore, line, fromAfter, partner);
            fromBefore = line + 1;
            fromAfter = partner + 1;
        }
        addChange(changes, fromBefore, shown.size(), fromAfter, after.lines.size());
        if (changes.isEmpty()) {
            return List.of();
        }
        Patch<String> patch = Patch.generate(shown, after.lines, changes);
        List<String> diff = UnifiedDiffUtils.generateUnifiedDiff("", "", shown, patch, CONTEXT);
        return diff.subList(FILE_HEADER, diff.size());
    }

    private static void addChange(List<Change> changes, int fromBefore, int toBefore, int fromAfter, int toAfter) {
        if (toBefore > fromBefore || toAfter > fromAfter) {
            changes.add(new Change(DeltaType.CHANGE, fromBefore, toBefore, fromAfter, toAfter));
        }
    }

    private boolean isSame(int line, int partner) {
        List<String> old = before.valuesOf(line);
        List<String> now = after.valuesOf(partner);
        if (!before.shapes.get(line).equals(after.shapes.get(partner)) || old.size() != now.size()) {
            return false;
        }
        for (int i = 0; i < old.size(); i++) {
            if (before.definitionOf(old.get(i)) != Alignment.NONE
                    && !renamed(old.get(i)).equals(now.get(i))) {
                return false;
            }
        }
        return true;
    }

    private String renamed(String value) {
        int definition = before.definitionOf(value);
        return definition == Alignment.NONE ? value : after.definedAt(alignment.partner(definition), value + "'");
    }
}
