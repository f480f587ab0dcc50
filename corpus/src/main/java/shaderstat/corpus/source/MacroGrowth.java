package shaderstat.corpus.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.ShaderException;

/**
 * Estimates how many tokens macros make of a source, without expanding them. shaderc cannot be stopped once it runs,
 * and thirty macros that each use the last one twice would take all of the machine's memory.
 *
 * <p>A size is linear in the sizes of the arguments: element 0 is the fixed part, and element i is how often argument i
 * appears. So each macro is measured once.
 */
final class MacroGrowth {
    private static final int MAX_TOKENS = 2_000_000;

    /** Sizes stop here, short of overflow. */
    private static final long SATURATED = MAX_TOKENS + 1L;

    private static final int MAX_PARAMETERS = 256;

    /** Of macros in macros and calls in arguments. */
    private static final int MAX_DEPTH = 256;

    private static final Pattern DEFINE = Pattern.compile("\\s*#\\s*define\\s+(\\w+)(?:\\(([^)]*)\\))?");
    private static final Pattern TOKEN = Pattern.compile("\\w+|\\S");

    private record Macro(boolean takesArguments, List<String> parameters, List<String> body) {}

    private final Map<String, Macro> macros = new HashMap<>();
    private final Map<String, long[]> sizes = new HashMap<>();
    private int written;
    private int depth;

    private MacroGrowth() {}

    /** Takes the code of a source and its includes, without comments. */
    static void check(String code) {
        if (!code.contains("define")) {
            return;
        }
        MacroGrowth growth = new MacroGrowth();
        List<String> tokens = new ArrayList<>();
        for (String line : code.replaceAll("\\\\\r?\n", "").lines().toList()) {
            Matcher define = DEFINE.matcher(line);
            if (define.lookingAt()) {
                growth.define(define.group(1), define.group(2), growth.tokens(line.substring(define.end())));
            } else {
                tokens.addAll(growth.tokens(line));
            }
        }
        checkSize(growth.new Walk(tokens, List.of()).size(false)[0]);
    }

    private static void checkSize(long tokens) {
        if (tokens > MAX_TOKENS) {
            throw ShaderException.unsupported("the source expands past the limit of " + MAX_TOKENS + " tokens");
        }
    }

    private List<String> tokens(String text) {
        List<String> tokens = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            checkSize(++written);
            tokens.add(token.group());
        }
        return tokens;
    }

    /** Of several definitions under conditionals, the longest counts. */
    private void define(String name, @Nullable String list, List<String> body) {
        List<String> parameters = list == null
                ? List.of()
                : tokens(list.replace(',', ' ')).stream().limit(MAX_PARAMETERS).toList();
        macros.merge(name, new Macro(list != null, parameters, body), (a, b) -> a.body.size() >= b.body.size() ? a : b);
    }

    private long[] sizeOf(String name, Macro macro) {
        long[] size = sizes.get(name);
        if (size == null) {
            // A macro is not expanded inside itself.
            sizes.put(name, new long[] {1});
            size = new Walk(macro.body, macro.parameters).size(false);
            sizes.put(name, size);
        }
        return size;
    }

    private final class Walk {
        private final List<String> tokens;
        private final List<String> parameters;
        private int at;

        Walk(List<String> tokens, List<String> parameters) {
            this.tokens = tokens;
            this.parameters = parameters;
        }

        /** To the end of the tokens, or else to the comma or parenthesis that ends an argument. */
        long[] size(boolean argument) {
            if (++depth > MAX_DEPTH) {
                throw ShaderException.unsupported("macros are nested past the limit of " + MAX_DEPTH);
            }
            long[] size = new long[1 + parameters.size()];
            int open = 0;
            while (at < tokens.size() && !(argument && open == 0 && (sees(",") || sees(")")))) {
                open += sees("(") ? 1 : sees(")") ? -1 : 0;
                String token = tokens.get(at++);
                Macro macro = macros.get(token);
                int parameter = parameters.indexOf(token);
                if (parameter >= 0 || macro == null || (macro.takesArguments && !sees("("))) {
                    size[1 + parameter]++;
                } else {
                    expand(sizeOf(token, macro), macro.takesArguments, size);
                }
            }
            depth--;
            return size;
        }

        private void expand(long[] macro, boolean takesArguments, long[] into) {
            into[0] = Math.min(into[0] + macro[0], SATURATED);
            if (!takesArguments) {
                return;
            }
            for (int index = 1; at < tokens.size() && !sees(")"); index++) {
                at++;
                long[] argument = size(true);
                for (int i = 0; i < into.length && index < macro.length; i++) {
                    into[i] = Math.min(into[i] + macro[index] * argument[i], SATURATED);
                }
            }
            at++;
        }

        private boolean sees(String token) {
            return at < tokens.size() && tokens.get(at).equals(token);
        }
    }
}
