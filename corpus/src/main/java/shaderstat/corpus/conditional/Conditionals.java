package shaderstat.corpus.conditional;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.conditional.Directives.DirectiveLine;
import shaderstat.stats.name.PathNames;

/** Follows the conditionals of one permutation through its includes. */
public final class Conditionals {
    /** Ends a file that includes itself, and keeps the walk linear in the number of directives. */
    private static final int MOST_VISITS_OF_A_FILE = 8;

    /** From the least to the most that can be said for a stretch. */
    public enum Reach {
        /** Dropped whatever is defined, as under {@code #if 0} or {@code #ifdef __cplusplus}. */
        NEVER,
        /** Dropped here, and kept under other defines. */
        UNDER_OTHER_DEFINES,
        /** Only the compiler can tell, as where a condition calls a macro or tests one of the compiler's own. */
        UNDECIDED,
        KEPT
    }

    public interface StretchVisitor {
        /** The cause is the conditional that drops the stretch, or may drop it. */
        void stretch(Directives file, int index, Reach reach, @Nullable DirectiveLine cause);
    }

    /**
     * A branch of a conditional.
     *
     * @param earlier whether an earlier branch of the same conditional was taken
     */
    private record IfBranch(
            MacroValue reached,
            MacroValue earlier,
            MacroValue condition,
            @Nullable DirectiveLine cause) {
        Reach reach() {
            if (reached.isFalse()) {
                return reached.switchable() ? Reach.UNDER_OTHER_DEFINES : Reach.NEVER;
            }
            return reached.isTrue() ? Reach.KEPT : Reach.UNDECIDED;
        }
    }

    private static final MacroValue YES = MacroValue.of(true, false);
    private static final MacroValue NO = MacroValue.of(false, false);

    private final List<Directives> files;
    private final StretchVisitor visitor;
    private final MacroTable macros = new MacroTable();
    private final Map<String, Integer> visits = new HashMap<>();
    private final Set<String> onceOnly = new HashSet<>();

    private Conditionals(List<Directives> files, StretchVisitor visitor) {
        this.files = files;
        this.visitor = visitor;
    }

    /** The files are the shader's own, and then all that it may include. */
    public static void walk(List<Directives> files, Map<String, String> defines, StretchVisitor visitor) {
        Conditionals conditionals = new Conditionals(files, visitor);
        defines.forEach(conditionals.macros::defineFromOutside);
        Set<String> named = new HashSet<>();
        for (Directives file : files) {
            file.all().stream()
                    .filter(directive -> directive.keyword().equals("include"))
                    .map(directive -> conditionals.resolve(file, directive))
                    .forEach(included -> named.add(included == null ? "" : included.name()));
        }
        IfBranch start = new IfBranch(YES, NO, YES, null);
        // What no directive names is forced in or imported, and so comes before the shader's own text.
        for (Directives file : files.subList(1, files.size())) {
            if (!named.contains(file.name())) {
                conditionals.walk(file, start);
            }
        }
        conditionals.walk(files.get(0), start);
    }

    private void walk(Directives file, IfBranch entry) {
        if (onceOnly.contains(file.name())
                || visits.merge(entry.reach() + file.name(), 1, Integer::sum) > MOST_VISITS_OF_A_FILE) {
            return;
        }
        Deque<IfBranch> outer = new ArrayDeque<>();
        IfBranch branch = entry;
        for (int index = 0; index < file.all().size(); index++) {
            visitor.stretch(file, index, branch.reach(), branch.cause);
            DirectiveLine directive = file.all().get(index);
            switch (directive.keyword()) {
                case "if", "ifdef", "ifndef" -> {
                    MacroValue condition = condition(directive);
                    outer.push(branch);
                    boolean isSwitch = !file.isGuard(index) && !(condition.isFalse() && file.isDefault(index));
                    branch = enter(
                            branch, NO, isSwitch ? condition : MacroValue.of(!condition.isFalse(), false), directive);
                }
                case "elif", "elifdef", "elifndef", "else" -> {
                    if (!outer.isEmpty()) {
                        MacroValue earlier = branch.earlier.or(branch.condition);
                        DirectiveLine tested = Objects.requireNonNullElse(branch.cause, directive);
                        branch = enter(
                                outer.element(),
                                earlier,
                                condition(directive),
                                earlier.number() == null ? tested : directive);
                    }
                }
                case "endif" -> branch = outer.isEmpty() ? branch : outer.pop();
                case "define", "undef" -> macros.apply(directive, branch.reached);
                case "include" -> include(resolve(file, directive), branch);
                case "pragma" -> {
                    if (directive.operands().equals(List.of("once")) && branch.reached.isTrue()) {
                        onceOnly.add(file.name());
                    }
                }
                default -> {}
            }
        }
        visitor.stretch(file, file.all().size(), branch.reach(), branch.cause);
    }

    private static IfBranch enter(IfBranch outer, MacroValue earlier, MacroValue condition, DirectiveLine directive) {
        MacroValue reached = outer.reached.and(earlier.not()).and(condition);
        boolean outerDecides =
                outer.reached.isFalse() || earlier.not().and(condition).isTrue();
        return new IfBranch(reached, earlier, condition, outerDecides ? outer.cause : directive);
    }

    private MacroValue condition(DirectiveLine directive) {
        String keyword = directive.keyword();
        if (keyword.endsWith("def")) {
            MacroValue defined = macros.isDefined(String.join("", directive.operands()));
            return keyword.endsWith("ndef") ? defined.not() : defined;
        }
        return keyword.equals("else") ? YES : IfExpression.evaluate(directive.operands(), macros);
    }

    private void include(@Nullable Directives file, IfBranch branch) {
        if (file != null) {
            walk(file, branch);
        }
    }

    /** The file beside the one that includes it, or else the first that is so named. */
    private @Nullable Directives resolve(Directives from, DirectiveLine include) {
        String written =
                String.join("", include.operands()).replaceAll("[\"<> ]", "").replace('\\', '/');
        String beside = PathNames.resolve(PathNames.folderOf(from.name()), written);
        String end = "/" + written.replaceFirst("^(?:\\.{0,2}/)+", "").toLowerCase(Locale.ROOT);
        Directives found = null;
        for (Directives file : files) {
            if (file.name().equals(beside)) {
                return file;
            }
            if (found == null && ("/" + file.name().toLowerCase(Locale.ROOT).replace(" ", "")).endsWith(end)) {
                found = file;
            }
        }
        return found;
    }
}
