package shaderstat.passes.algebra;

import java.util.Arrays;
import java.util.BitSet;
import shaderstat.ir.Bits;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/**
 * The rules whose pattern has one opcode at its root. For each operand a table gives, by that operand's key, the set of
 * rules that could match, so most instructions are dismissed with two or three look-ups. A key is an opcode or, for a
 * constant, one of a few classes of value.
 */
final class RuleTable {
    private static final int OP_COUNT = Op.values().length;
    private static final int CONSTANT_CLASS_BITS = 6;
    private static final int KEY_COUNT = OP_COUNT + (1 << CONSTANT_CLASS_BITS);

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
            for (int key = operand.op == null ? 0 : OP_COUNT; key < KEY_COUNT; key++) {
                byKey[key] |= order;
            }
        } else {
            byKey[operand.op.index()] |= order;
        }
    }

    private static int constantKey(long raw) {
        return OP_COUNT + (int) ((raw * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CONSTANT_CLASS_BITS));
    }

    int groups() {
        return possible.length;
    }

    /** The orders of a group that may match, as bits. */
    long candidates(int group, Instr instr) {
        long[][] byOperand = possible[group];
        long candidates = -1;
        for (int i = 0; i < byOperand.length; i++) {
            Instr operand = instr.arg(i);
            candidates &= byOperand[i][
                    operand.isConstant()
                            ? constantKey(operand.imm())
                            : operand.op().index()];
        }
        return candidates;
    }

    /** The first of some candidates. */
    Order first(int group, long candidates) {
        return orders[group * Long.SIZE + Bits.lowest(candidates)];
    }
}
