package shaderstat.ir;

import java.util.ArrayList;
import java.util.List;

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

    private final List<Type> operands = new ArrayList<>(3);
    private final List<Type> results = new ArrayList<>(1);
    private final boolean moreOperands;
    private final boolean manyResults;

    Signature(String text) {
        int arrow = text.indexOf('>');
        moreOperands = parse(text.substring(0, arrow), operands);
        manyResults = parse(text.substring(arrow + 1), results);
    }

    private static boolean parse(String letters, List<Type> into) {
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
        return letters.endsWith("*");
    }

    /** The number of operands that every such instruction has. */
    public int arity() {
        return operands.size();
    }

    public Type operand(int index) {
        return operands.get(index);
    }

    public boolean hasMoreOperands() {
        return moreOperands;
    }

    /** Whether the instruction is itself a value. */
    public boolean hasResult() {
        return !results.isEmpty();
    }

    public Type result() {
        return results.get(0);
    }

    /** Whether the instruction has a bit size of 0 and is read through {@link Op#EXTRACT}. */
    public boolean hasManyResults() {
        return manyResults;
    }
}
