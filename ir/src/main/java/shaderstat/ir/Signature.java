package shaderstat.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The types of an opcode's operands and result. Values carry only a bit size, so these say how the bits are read.
 *
 * <p>It is written as in {@code "uU>u"}: a letter for each operand, then the result's. {@code f}, {@code s} and {@code
 * u} are a float, a signed and an unsigned integer of the instruction's one common size; their capitals have a size of
 * their own; {@code b} is a boolean and {@code w} a 32-bit integer. {@code *} stands for any further operands, and a
 * result of {@code *} for any number of results.
 */
public final class Signature {
    /** How a value's bits are read. */
    public enum Kind {
        FLOAT,
        SIGNED,
        UNSIGNED
    }

    /** The size that all such values of one instruction share. */
    public static final int COMMON_SIZE = 0;

    public static final int ANY_SIZE = -1;

    /** A value's kind, and its size: a number of bits, {@link #COMMON_SIZE} or {@link #ANY_SIZE}. */
    public record Type(Kind kind, int size) {}

    private final Type[] operands;
    private final Type[] results;
    private final boolean moreOperands;
    private final boolean manyResults;

    Signature(String text) {
        int arrow = text.indexOf('>');
        operands = parse(text.substring(0, arrow));
        results = parse(text.substring(arrow + 1));
        moreOperands = text.contains("*>");
        manyResults = text.endsWith("*");
    }

    private static Type[] parse(String letters) {
        List<Type> into = new ArrayList<>();
        for (int i = 0; i < letters.length() && letters.charAt(i) != '*'; i++) {
            char letter = letters.charAt(i);
            int size = Character.isUpperCase(letter) ? ANY_SIZE : COMMON_SIZE;
            into.add(
                    switch (Character.toLowerCase(letter)) {
                        case 'f' -> new Type(Kind.FLOAT, size);
                        case 's' -> new Type(Kind.SIGNED, size);
                        case 'u' -> new Type(Kind.UNSIGNED, size);
                        case 'b' -> new Type(Kind.UNSIGNED, 1);
                        case 'w' -> new Type(Kind.UNSIGNED, 32);
                        default -> throw new IllegalArgumentException(letters);
                    });
        }
        return into.toArray(new Type[0]);
    }

    /** The number of operands that every such instruction has. */
    public int arity() {
        return operands.length;
    }

    public Type operand(int index) {
        return operands[index];
    }

    /** A bit for each operand that passes the test. */
    int operandsThat(Predicate<Type> test) {
        int mask = 0;
        for (int i = 0; i < operands.length; i++) {
            mask |= test.test(operands[i]) ? 1 << i : 0;
        }
        return mask;
    }

    public boolean hasMoreOperands() {
        return moreOperands;
    }

    /** Whether the instruction is itself a value. */
    public boolean hasResult() {
        return results.length > 0;
    }

    public Type result() {
        return results[0];
    }

    /** Whether the instruction has a bit size of 0 and is read through {@link Op#EXTRACT}. */
    public boolean hasManyResults() {
        return manyResults;
    }
}
