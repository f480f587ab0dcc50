package shaderstat.harness.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a GLSL compute shader from a seed, by filling in {@code program.comp} from {@code programs.grammar}. */
final class GlslGenerator {
    private static final Pattern SYMBOL = Pattern.compile("\\$([a-zA-Z0-9]+)");
    private static final List<String> STRUCTURE = List.of("statement", "block", "case", "body");
    private static final int STATEMENT_DEPTH = 3;
    private static final int EXPRESSION_DEPTH = 3;
    private static final int MAX_CALLS = 2;

    /** The driver's compile time grows fast with a program's size. */
    private static final int MAX_STATEMENTS = 8;

    private static final Map<String, List<String>> ALL = new HashMap<>();
    private static final Map<String, List<String>> SHALLOW = new HashMap<>();
    private static final String FRAME = resource("program.comp");

    static {
        for (String line : resource("programs.grammar").lines().toList()) {
            if (!line.isBlank() && !line.startsWith(";")) {
                String[] parts = line.split(" (\\* )?", 2);
                ALL.computeIfAbsent(parts[0], symbol -> new ArrayList<>()).add(parts[1]);
                if (line.startsWith(parts[0] + " * ")) {
                    SHALLOW.computeIfAbsent(parts[0], symbol -> new ArrayList<>())
                            .add(parts[1]);
                }
            }
        }
    }

    /** Where a symbol stands: how much deeper statements and expressions may go, and what is allowed there. */
    private record Place(int statements, int expressions, boolean inLoop, boolean mayCall) {}

    private final Random random;
    private int names;
    private int calls;
    private int statementsLeft = MAX_STATEMENTS;

    private GlslGenerator(long seed) {
        random = new Random(seed * 0x9e3779b97f4a7c15L);
    }

    static String generate(long seed) {
        return new GlslGenerator(seed).fill(FRAME, new Place(STATEMENT_DEPTH, EXPRESSION_DEPTH, false, true));
    }

    private static String resource(String name) {
        try (InputStream in = GlslGenerator.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String fill(String template, Place place) {
        return SYMBOL.matcher(template.replace("@", Integer.toString(names++)))
                .replaceAll(found -> Matcher.quoteReplacement(expand(found.group(1), place)));
    }

    private String expand(String symbol, Place at) {
        return switch (symbol) {
            case "leaf" -> {
                String leaf = expand("block", new Place(2, at.expressions(), false, false));
                statementsLeft = MAX_STATEMENTS;
                yield leaf;
            }
            case "call" -> at.mayCall() && calls++ < MAX_CALLS ? fill("inner($int, q)", at) : "b";
            case "jump" -> expand(at.inLoop() ? "loopJump" : "functionJump", at);
            case "statement" -> {
                boolean deep = at.statements() > 0 && statementsLeft-- > 0;
                yield pick(symbol, deep, new Place(at.statements() - 1, EXPRESSION_DEPTH, at.inLoop(), at.mayCall()))
                        + "\n";
            }
            default ->
                STRUCTURE.contains(symbol)
                        ? pick(
                                symbol,
                                true,
                                new Place(
                                        at.statements(),
                                        at.expressions(),
                                        at.inLoop() || symbol.equals("body"),
                                        at.mayCall()))
                        : pick(
                                symbol,
                                at.expressions() > 0,
                                new Place(0, at.expressions() - 1, at.inLoop(), at.mayCall()));
        };
    }

    private String pick(String symbol, boolean deep, Place inside) {
        List<String> choices = (deep ? ALL : SHALLOW).get(symbol);
        return fill(choices.get(random.nextInt(choices.size())), inside);
    }
}
