package shaderstat.corpus.conditional;

import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;

/** The expression of an {@code #if}. Whatever is beyond it, such as a call of a macro, makes the whole unknown. */
final class IfExpression {
    private static final int MOST_TOKENS = 500;

    private record Operator(int precedence, LongBinaryOperator function) {}

    private static final Map<String, Operator> OPERATORS = Map.ofEntries(
            operator("||", 1, (a, b) -> 0),
            operator("&&", 2, (a, b) -> 0),
            operator("|", 3, (a, b) -> a | b),
            operator("^", 4, (a, b) -> a ^ b),
            operator("&", 5, (a, b) -> a & b),
            operator("==", 6, (a, b) -> a == b ? 1 : 0),
            operator("!=", 6, (a, b) -> a != b ? 1 : 0),
            operator("<", 7, (a, b) -> a < b ? 1 : 0),
            operator(">", 7, (a, b) -> a > b ? 1 : 0),
            operator("<=", 7, (a, b) -> a <= b ? 1 : 0),
            operator(">=", 7, (a, b) -> a >= b ? 1 : 0),
            operator("<<", 8, (a, b) -> a << b),
            operator(">>", 8, (a, b) -> a >> b),
            operator("+", 9, Long::sum),
            operator("-", 9, (a, b) -> a - b),
            operator("*", 10, (a, b) -> a * b),
            operator("/", 10, (a, b) -> b == 0 ? 0 : a / b),
            operator("%", 10, (a, b) -> b == 0 ? 0 : a % b));

    private final List<String> tokens;
    private final MacroTable macros;
    private int next;
    private boolean malformed;

    private IfExpression(List<String> tokens, MacroTable macros) {
        this.tokens = tokens;
        this.macros = macros;
    }

    private static Map.Entry<String, Operator> operator(String sign, int precedence, LongBinaryOperator function) {
        return Map.entry(sign, new Operator(precedence, function));
    }

    static MacroValue evaluate(List<String> tokens, MacroTable macros) {
        if (tokens.size() > MOST_TOKENS) {
            return MacroValue.UNKNOWN;
        }
        IfExpression expression = new IfExpression(tokens, macros);
        MacroValue value = expression.binary(1);
        return expression.malformed || expression.next != tokens.size() ? MacroValue.UNKNOWN : value;
    }

    private MacroValue binary(int leastPrecedence) {
        MacroValue left = unary();
        while (true) {
            Operator operator = OPERATORS.get(peek());
            if (operator == null || operator.precedence < leastPrecedence) {
                return left;
            }
            String sign = take();
            MacroValue right = binary(operator.precedence + 1);
            left = switch (sign) {
                case "&&" -> left.and(right);
                case "||" -> left.or(right);
                default -> apply(operator.function, left, right);
            };
        }
    }

    private static MacroValue apply(LongBinaryOperator function, MacroValue left, MacroValue right) {
        Long a = left.number();
        Long b = right.number();
        return a == null || b == null
                ? MacroValue.UNKNOWN
                : new MacroValue(function.applyAsLong(a, b), left.switchable() || right.switchable());
    }

    private MacroValue unary() {
        String token = take();
        return switch (token) {
            case "!" -> unary().not();
            case "+" -> unary();
            case "-" -> apply((a, b) -> -b, MacroValue.of(false, false), unary());
            case "~" -> apply((a, b) -> ~b, MacroValue.of(false, false), unary());
            case "(" -> closed(binary(1));
            case "defined" -> {
                String name = take();
                yield name.equals("(") ? closed(macros.isDefined(take())) : macros.isDefined(name);
            }
            default -> operand(token);
        };
    }

    private MacroValue closed(MacroValue value) {
        malformed |= !take().equals(")");
        return value;
    }

    private MacroValue operand(String token) {
        if (!token.isEmpty() && Character.isJavaIdentifierStart(token.charAt(0))) {
            // The compilers disagree on these two.
            return token.equals("true") || token.equals("false") ? MacroValue.UNKNOWN : macros.valueOf(token);
        }
        try {
            return new MacroValue(Long.decode(token.replaceFirst("[uUlL]+$", "")), false);
        } catch (NumberFormatException e) {
            malformed = true;
            return MacroValue.UNKNOWN;
        }
    }

    private String peek() {
        return next < tokens.size() ? tokens.get(next) : "";
    }

    private String take() {
        String token = peek();
        next++;
        return token;
    }
}
