package shaderstat.corpus.conditional;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The function, macro or constant that each line of a source is a part of, and the lines that mention each name. */
public final class Definitions {
    private static final Pattern MACRO_OR_CONSTANT =
            Pattern.compile("# define (\\w+).*|(?:static )?const \\w+ (\\w+) = [^,;]*;");

    private final @Nullable String[] owners;
    private final BitSet inFunction = new BitSet();
    private final Map<String, List<Integer>> mentions = new HashMap<>();

    // Where the scan stands: the function whose name it has passed, and how many braces are open.
    private @Nullable String function;
    private int firstLine;
    private int depth;
    private String previous = "";
    private String beforePrevious = "";

    private Definitions(int lines) {
        owners = new String[lines];
    }

    public static Definitions of(Directives file) {
        List<String> lines = file.lines();
        Definitions found = new Definitions(lines.size());
        for (int line = 0; line < lines.size(); line++) {
            found.scan(line, lines.get(line));
        }
        if (found.depth != 0) {
            // The branches of a conditional each open a brace, so where a function ends is not known.
            Arrays.fill(found.owners, null);
            found.inFunction.set(0, lines.size());
        }
        return found;
    }

    private void scan(int line, String code) {
        Matcher definition = MACRO_OR_CONSTANT.matcher(code);
        if (depth == 0 && definition.matches()) {
            owners[line] = definition.group(1) != null ? definition.group(1) : definition.group(2);
        }
        for (String token : code.split(" ", -1)) {
            if (isName(token)) {
                mentions.computeIfAbsent(token, unused -> new ArrayList<>()).add(line);
            }
            if (!token.isEmpty() && !code.startsWith("#")) {
                step(line, token);
            }
        }
    }

    private void step(int line, String token) {
        switch (token) {
            case "(" -> {
                if (depth == 0 && function == null && isName(beforePrevious) && isName(previous)) {
                    function = previous.equals("layout") ? null : previous;
                    firstLine = line;
                }
            }
            case "{" -> depth++;
            case "}", ";" -> {
                depth -= token.equals("}") ? 1 : 0;
                if (depth == 0 && function != null) {
                    Arrays.fill(owners, firstLine, line + 1, function);
                    inFunction.set(firstLine, line + 1);
                    function = null;
                }
            }
            default -> {}
        }
        beforePrevious = previous;
        previous = token;
    }

    private static boolean isName(String token) {
        return !token.isEmpty() && Character.isJavaIdentifierStart(token.charAt(0));
    }

    /** Null for a line that is a part of none. Lines are counted from 0. */
    public @Nullable String ownerOf(int line) {
        return owners[line];
    }

    /** True too where that is not known. */
    public boolean isInFunction(int line) {
        return inFunction.get(line);
    }

    /** The lines that have the name, but for those of its own definition. */
    public List<Integer> usesOf(String name) {
        return mentions.getOrDefault(name, List.of()).stream()
                .filter(line -> !name.equals(owners[line]))
                .toList();
    }
}
