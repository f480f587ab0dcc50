package shaderstat.passes.algebra;

import java.util.Arrays;
import java.util.BitSet;
import shaderstat.ir.Bits;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/**
 * The rules whose pattern has one opcode at its root. For each operand a table gives, by that operand's key, the set of
 * rules that could match, so most instructions are dismissed with two or three look-ups. A key is an opcode with whether its
 * last operand is a constant or, for a constant, one of a few classes of value.
 */
final class RuleTable {
    private static final int OP_COUNT = Op.values().length;
    private static final int FIRST_CONSTANT_KEY = 2 * OP_COUNT;
    private static final int CONSTANT_CLASS_BITS = 6;
    private static final int KEY_COUNT = FIRST_CONSTANT_KEY + (1 << CONSTANT_CLASS_BITS);

    /** A rule, with its pattern in one order of the commutative operands. */
    record Order(RewriteRule rule, Term pattern) {}

    private Order[] orders = {};

    /** By group of 64 orders, by operand and by that operand's key: a bit for each order that could match. */
    private long[][][] possible = {};

    void add(RewriteRule rule) {
        for (Term pattern : rule.pattern.orders()) {
            int place = orders.length;
            if (place % Long.SIZE == 0) {
                possible = Arrays.copyOf(possible, possible.length + 1);
                possible[place / Long.SIZE] = new long[pattern.operands.length][KEY_COUNT];
            }
            orders = Arrays.copyOf(orders, place + 1);
            orders[place] = new Order(rule, pattern.forMatching(new BitSet()));
            for (int i = 0; i < pattern.operands.length; i++) {
                allow(pattern.operands[i], possible[place / Long.SIZE][i], 1L << place);
            }
        }
    }

    private static void allow(Term operand, long[] byKey, long order) {
        if (operand.kind == Term.Kind.INTEGER || operand.kind == Term.Kind.FLOAT) {
            for (int bits : new int[] {1, 8, 16, 32, 64}) {
                if (operand.fits(bits)) {
                    byKey[constantKey(operand.raw(bits))] |= order;
                }
            }
        } else if (operand.op == null || operand.op == Op.CONST) {
            for (int key = operand.op == null ? 0 : FIRST_CONSTANT_KEY; key < KEY_COUNT; key++) {
                byKey[key] |= order;
            }
        } else {
            Term last = operand.operands[operand.operands.length - 1];
            byKey[operand.op.index()] |= last.op == Op.CONST ? 0 : order;
            byKey[OP_COUNT + operand.op.index()] |= last.op == null || last.op == Op.CONST ? order : 0;
        }
    }

    private static int constantKey(long raw) {
        return FIRST_CONSTANT_KEY + (int) ((raw * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CONSTANT_CLASS_BITS));
    }

    private static int keyOf(Instr operand) {
        int count = operand.argCount();
        if (count == 0) {
            return operand.isConstant()
                    ? constantKey(operand.imm())
                    : operand.op().index();
        }
        return operand.op().index() + (operand.arg(count - 1).isConstant() ? OP_COUNT : 0);
    }

    int groups() {
        return possible.length;
    }

    /** The orders of a group that may match, as bits. */
    long candidates(int group, Instr instr) {
        long[][] byOperand = possible[group];
        long candidates = -1;
        for (int i = 0; i < byOperand.length; i++) {
            candidates &= byOperand[i][keyOf(instr.arg(i))];
        }
        return candidates;
    }

    /** The first of some candidates. */
    Order first(int group, long candidates) {
        return orders[group * Long.SIZE + Bits.lowest(candidates)];
    }
}
