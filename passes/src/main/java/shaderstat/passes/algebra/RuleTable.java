package shaderstat.passes.algebra;

import java.util.ArrayList;
import java.util.List;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/**
 * The rules whose pattern has one opcode at its root. For each operand a table gives, by that operand's opcode, the set
 * of rules that could match, so most instructions are dismissed with two or three look-ups.
 */
final class RuleTable {
    private static final int OP_COUNT = Op.values().length;

    /** A rule, with its pattern in one order of the commutative operands. */
    record Order(RewriteRule rule, Term pattern) {}

    private final List<Order> orders = new ArrayList<>();

    /** By group of 64 orders, by operand and by that operand's opcode: a bit for each order that could match. */
    private final List<long[][]> possible = new ArrayList<>();

    void add(RewriteRule rule) {
        for (Term pattern : rule.pattern.orders()) {
            if (orders.size() % Long.SIZE == 0) {
                possible.add(new long[pattern.operands.length][OP_COUNT]);
            }
            long[][] group = possible.get(possible.size() - 1);
            long bit = 1L << (orders.size() % Long.SIZE);
            orders.add(new Order(rule, pattern));
            for (int i = 0; i < group.length; i++) {
                Op needed = pattern.operands[i].op;
                if (needed != null) {
                    group[i][needed.index()] |= bit;
                }
                for (int op = 0; needed == null && op < OP_COUNT; op++) {
                    group[i][op] |= bit;
                }
            }
        }
    }

    int groups() {
        return possible.size();
    }

    /** The orders of a group that may match, as bits. */
    long candidates(int group, Instr instr) {
        long[][] byOperand = possible.get(group);
        long candidates = -1;
        for (int i = 0; i < byOperand.length; i++) {
            candidates &= byOperand[i][instr.arg(i).op().index()];
        }
        return candidates;
    }

    /** The first of some candidates. */
    Order first(int group, long candidates) {
        return orders.get(group * Long.SIZE + Long.numberOfTrailingZeros(candidates));
    }
}
