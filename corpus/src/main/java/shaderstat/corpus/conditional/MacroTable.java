package shaderstat.corpus.conditional;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import shaderstat.stats.edit.CodeText;

/** The macros at some point of a source, and how far each can be relied on. */
final class MacroTable {
    /** Names that a compiler may define by itself. */
    private static final Pattern RESERVED = Pattern.compile("__.*|GL_.*|VULKAN|SPIRV");

    /** Defined for the host's compiler only, so what it guards is in no shader. */
    private static final Set<String> HOST_ONLY = Set.of("__cplusplus", "_MSC_VER", "__GNUC__", "__clang__", "_WIN32");

    private static final int DEEPEST_EXPANSION = 16;

    private final Map<String, List<String>> bodies = new HashMap<>();
    private final Set<String> unknown = new HashSet<>();
    private final Set<String> switchable = new HashSet<>();
    private final Set<String> undefined = new HashSet<>(HOST_ONLY);
    private int depth;

    static boolean isReserved(String name) {
        return RESERVED.matcher(name).matches();
    }

    void defineFromOutside(String name, String value) {
        bodies.put(name, List.of(CodeText.lines(value).get(0).split(" ", -1)));
        switchable.add(name);
    }

    /** Takes a {@code #define} or {@code #undef}, given whether the preprocessor gets to it. */
    void apply(Directives.DirectiveLine directive, MacroValue reached) {
        List<String> operands = directive.operands();
        if (operands.isEmpty()) {
            return;
        }
        String name = operands.get(0).replace("(", "");
        if (reached.switchable()) {
            switchable.add(name);
        }
        if (reached.number() == null) {
            unknown.add(name);
        } else if (reached.isTrue() && directive.keyword().equals("define")) {
            unknown.remove(name);
            // A function's body starts with the end of its parameters, and so comes to no number.
            bodies.put(name, operands.subList(1, operands.size()));
        } else if (reached.isTrue()) {
            unknown.remove(name);
            bodies.remove(name);
            undefined.add(name);
        }
    }

    MacroValue isDefined(String name) {
        boolean defined = bodies.containsKey(name);
        boolean settled = defined || undefined.contains(name);
        if (unknown.contains(name) || (!settled && isReserved(name))) {
            return MacroValue.UNKNOWN;
        }
        return MacroValue.of(defined, !settled || switchable.contains(name));
    }

    MacroValue valueOf(String name) {
        MacroValue defined = isDefined(name);
        if (!defined.isTrue()) {
            return defined;
        }
        if (depth == DEEPEST_EXPANSION) {
            return MacroValue.UNKNOWN;
        }
        depth++;
        MacroValue value = IfExpression.evaluate(bodies.getOrDefault(name, List.of()), this);
        depth--;
        return new MacroValue(value.number(), value.switchable() || defined.switchable());
    }
}
