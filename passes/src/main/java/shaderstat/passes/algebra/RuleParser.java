package shaderstat.passes.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import shaderstat.ir.Op;
import shaderstat.passes.algebra.Term.Demand;

/** Reads a line of {@code rules.txt}, whose head gives the syntax. */
final class RuleParser {
    private final String line;
    private final StringTokenizer tokens;

    private RuleParser(String line) {
        this.line = line;
        this.tokens = new StringTokenizer(line, " ()");
    }

    /** A rule for each order of the pattern's commutative operands. */
    static List<RewriteRule> parse(String line) {
        boolean inexact = line.startsWith("~");
        RuleParser parser = new RuleParser(line.substring(inexact ? 1 : 0));
        Term pattern = parser.term();
        boolean arrow = parser.tokens.nextToken().equals("->");
        Term result = parser.term();
        if (!arrow || parser.tokens.hasMoreTokens()) {
            throw new IllegalArgumentException("wrong number of operands in " + parser.line);
        }
        List<RewriteRule> rules = new ArrayList<>();
        for (Term order : pattern.orders()) {
            rules.add(new RewriteRule(order, result, inexact, line));
        }
        return rules;
    }

    /** Every opcode has a fixed number of operands, so the brackets are there for the reader alone. */
    private Term term() {
        String token = tokens.nextToken();
        if (token.charAt(0) == '-' || Character.isDigit(token.charAt(0))) {
            return token.indexOf('.') < 0 ? Term.integer(Long.decode(token)) : Term.real(Double.parseDouble(token));
        }
        int colon = token.indexOf(':');
        int bits = colon < 0 ? 0 : Integer.parseInt(token.substring(colon + 1));
        String name = colon < 0 ? token : token.substring(0, colon);
        if (name.length() <= 2) {
            Demand demand =
                    switch (name.charAt(0)) {
                        case '#' -> Demand.CONSTANT;
                        case '!' -> Demand.NOT_CONSTANT;
                        case '^' -> Demand.POWER_OF_TWO;
                        default -> Demand.ANY;
                    };
            return Term.variable(name.charAt(name.length() - 1) - 'a', demand, bits);
        }
        Op op = Op.valueOf(name.toUpperCase(Locale.ROOT));
        Term[] operands = new Term[op.signature().arity()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = term();
        }
        return Term.operation(op, bits, operands);
    }
}
