package shaderstat.passes.algebra;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import shaderstat.ir.Op;
import shaderstat.passes.algebra.RewriteRule.Precision;
import shaderstat.passes.algebra.Term.Demand;
import shaderstat.stats.InputException;

/** Reads a rule, in the syntax that docs/rules.md gives. */
final class RuleParser {
    private static final int MAX_TOKENS = 300;

    /** Each doubles the number of orders in which a pattern is matched. */
    private static final int MAX_COMMUTATIVE = 8;

    private static final List<String> SIZES = List.of("1", "8", "16", "32", "64");
    private static final Map<String, Op> OPERATIONS = operations();

    private enum Side {
        PATTERN,
        RESULT,
        CONDITION
    }

    private final String text;
    private final String place;
    private final List<String> tokens;
    private int next;
    private Side side = Side.PATTERN;
    private Precision precision = Precision.EXACT;
    private boolean late;
    private int commutative;

    // A bit for each variable that the pattern binds, and for each that it binds to a constant.
    private int bound;
    private int constants;

    RuleParser(String text, String place) {
        this.text = text;
        this.place = place;
        this.tokens = tokens(text);
    }

    private static Map<String, Op> operations() {
        Map<String, Op> operations = new HashMap<>();
        for (Op op : Op.values()) {
            if (op.isAlu()) {
                operations.put(op.label(), op);
            }
        }
        return operations;
    }

    static List<String> tokens(String text) {
        List<String> tokens = new ArrayList<>();
        StringTokenizer all =
                new StringTokenizer(text.toLowerCase(Locale.ROOT).replace("->", " -> "), " \t\r\n()", true);
        while (all.hasMoreTokens()) {
            String token = all.nextToken();
            if (!token.isBlank()) {
                tokens.add(token);
            }
        }
        return tokens;
    }

    RewriteRule rule() {
        if (tokens.size() > MAX_TOKENS) {
            throw new InputException(place + ": a rule is past the limit of " + MAX_TOKENS + " words and brackets");
        }
        late = accept("late");
        precision = accept("~") ? Precision.LOOSE : accept("~round") ? Precision.ROUNDS : Precision.EXACT;
        Term pattern = term();
        if (pattern.kind != Term.Kind.OPERATION) {
            throw mistake("a pattern must be an operation in brackets");
        }
        expect("->", "after the pattern");
        side = Side.RESULT;
        Term result = term();
        side = Side.CONDITION;
        List<Term> conditions = new ArrayList<>();
        while (accept(conditions.isEmpty() ? "if" : "and")) {
            conditions.add(term());
        }
        if (next < tokens.size()) {
            throw mistake("'" + tokens.get(next) + "' follows the end of the rule");
        }
        return new RewriteRule(precision, pattern, result, conditions, late, RewriteRule.tidy(text), place);
    }

    private Term term() {
        String token = take("an operand");
        if (token.equals("(")) {
            return bracketed(take("an operation"));
        }
        boolean number = Character.isDigit(token.charAt(token.length() > 1 && token.charAt(0) == '-' ? 1 : 0));
        return number ? literal(token) : variable(token);
    }

    private Term bracketed(String head) {
        String name = unsized(head);
        Op op = OPERATIONS.get(name);
        if (op != null) {
            return operation(op, size(head));
        }
        for (Fact fact : Fact.values()) {
            if (fact.name().toLowerCase(Locale.ROOT).equals(name)) {
                return fact(fact, name);
            }
        }
        if (name.equals("fsub")) {
            throw mistake("there is no 'fsub': write (fadd a (fneg b))");
        }
        if (!name.equals("once")) {
            throw new InputException(
                    place + ": unknown operation '" + name + "' in " + text.strip(), name, OPERATIONS.keySet());
        }
        Term inner = term();
        if (side != Side.PATTERN || inner.kind != Term.Kind.OPERATION) {
            throw mistake("'once' goes round an operation of the pattern");
        }
        expect(")", "after the operation in 'once'");
        late = true;
        return inner.usedOnce();
    }

    private Term operation(Op op, int bits) {
        List<Term> operands = new ArrayList<>();
        while (!accept(")")) {
            if (next == tokens.size() || tokens.get(next).equals("->")) {
                throw mistake("the bracket of '" + op.label() + "' is not closed");
            }
            operands.add(term());
        }
        int arity = op.signature().arity();
        if (operands.size() != arity) {
            throw mistake("'" + op.label() + "' takes " + arity + (arity == 1 ? " operand" : " operands") + ", not "
                    + operands.size());
        }
        if (side == Side.PATTERN && op.isCommutative() && ++commutative > MAX_COMMUTATIVE) {
            throw mistake("the pattern is past the limit of " + MAX_COMMUTATIVE + " commutative operations");
        }
        return Term.operation(op, bits, operands.toArray(new Term[0]));
    }

    private Term fact(Fact fact, String name) {
        if (side != Side.CONDITION) {
            throw mistake("'" + name + "' belongs in a condition, after 'if'");
        }
        if (fact != Fact.BOUND && !fact.isAboutShape() && precision != Precision.LOOSE) {
            throw mistake("'" + name + "' assumes that there is no NaN, so the rule needs a '~'");
        }
        side = Side.RESULT;
        Term subject = variable(take("a variable"));
        side = Side.CONDITION;
        expect(")", "after the variable in '" + name + "'");
        late = true;
        return Term.fact(fact, subject);
    }

    private Term literal(String token) {
        try {
            if (token.indexOf('.') >= 0 || (!token.startsWith("0x") && token.indexOf('e') >= 0)) {
                return Term.real(Double.parseDouble(token));
            }
            return Term.integer(
                    token.startsWith("0x") ? Long.parseUnsignedLong(token.substring(2), 16) : Long.parseLong(token));
        } catch (NumberFormatException e) {
            throw mistake("'" + token + "' is no number");
        }
    }

    private Term variable(String token) {
        String name = unsized(token);
        Demand demand =
                switch (name.length() == 2 ? name.charAt(0) : ' ') {
                    case '#' -> Demand.CONSTANT;
                    case '!' -> Demand.NOT_CONSTANT;
                    case '^' -> Demand.POWER_OF_TWO;
                    default -> Demand.ANY;
                };
        String letter = demand == Demand.ANY ? name : name.substring(1);
        int number = letter.length() == 1 ? letter.charAt(0) - 'a' : -1;
        if (number < 0 || number >= RewriteRule.MAX_VARIABLES) {
            throw mistake("expected a variable from a to h, a number or '(', and found '" + token + "'");
        }
        if (side == Side.PATTERN) {
            bound |= 1 << number;
            constants |= demand == Demand.CONSTANT || demand == Demand.POWER_OF_TWO ? 1 << number : 0;
        } else if ((bound & 1 << number) == 0) {
            throw mistake("'" + letter + "' is not in the pattern");
        } else if (side == Side.CONDITION && (constants & 1 << number) == 0) {
            throw mistake("a condition takes only constants, so the pattern needs '#" + letter + "'");
        }
        return Term.variable(number, demand, size(token));
    }

    private static String unsized(String token) {
        return token.indexOf(':') < 0 ? token : token.substring(0, token.indexOf(':'));
    }

    private int size(String token) {
        int colon = token.indexOf(':');
        if (colon >= 0 && !SIZES.contains(token.substring(colon + 1))) {
            throw mistake("the size in '" + token + "' must be 1, 8, 16, 32 or 64");
        }
        return colon < 0 ? 0 : Integer.parseInt(token.substring(colon + 1));
    }

    private boolean accept(String token) {
        boolean there = next < tokens.size() && tokens.get(next).equals(token);
        next += there ? 1 : 0;
        return there;
    }

    private void expect(String token, String where) {
        if (!accept(token)) {
            throw mistake("expected '" + token + "' " + where);
        }
    }

    private String take(String wanted) {
        if (next == tokens.size()) {
            throw mistake("it ends where " + wanted + " should follow");
        }
        return tokens.get(next++);
    }

    private InputException mistake(String cause) {
        return new InputException(place + ": " + cause + ", in " + text.strip());
    }
}
