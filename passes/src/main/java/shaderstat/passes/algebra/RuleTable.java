package shaderstat.passes.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.stats.Resources;

/**
 * The rules whose pattern has one opcode at its root. For each operand a table gives, by that operand's opcode, the set
 * of rules that could match, so most instructions are dismissed with two or three look-ups.
 */
final class RuleTable {
    private static final int OP_COUNT = Op.values().length;

    static final List<RewriteRule> RULES = read();
    private static final @Nullable RuleTable[] BY_ROOT = index();

    final List<RewriteRule> rules = new ArrayList<>();
    private final long[][] possible;

    private RuleTable(Op root) {
        possible = new long[root.signature().arity()][OP_COUNT];
    }

    static @Nullable RuleTable of(Op root) {
        return BY_ROOT[root.index()];
    }

    /** The rules that may match, as bits. */
    long candidates(Instr instr) {
        long candidates = -1;
        for (int i = 0; i < possible.length; i++) {
            candidates &= possible[i][instr.arg(i).op().index()];
        }
        return candidates;
    }

    private void add(RewriteRule rule) {
        if (rules.size() == Long.SIZE) {
            throw new IllegalStateException("too many rules for one opcode at " + rule.text());
        }
        long bit = 1L << rules.size();
        rules.add(rule);
        for (int i = 0; i < possible.length; i++) {
            Op needed = rule.pattern().operands[i].op;
            if (needed != null) {
                possible[i][needed.index()] |= bit;
            }
            for (int op = 0; needed == null && op < OP_COUNT; op++) {
                possible[i][op] |= bit;
            }
        }
    }

    private static List<RewriteRule> read() {
        List<RewriteRule> rules = new ArrayList<>();

        for (String line : Resources.text(RuleTable.class, "rules.txt").split("\n", -1)) {
            if (!line.isBlank() && !line.startsWith(";")) {
                rules.addAll(RuleParser.parse(line.strip()));
            }
        }

        return rules;
    }

    private static @Nullable RuleTable[] index() {
        @Nullable RuleTable[] tables = new RuleTable[OP_COUNT];
        for (RewriteRule rule : RULES) {
            Op root = Objects.requireNonNull(rule.pattern().op);
            RuleTable table = tables[root.index()];
            if (table == null) {
                table = new RuleTable(root);
                tables[root.index()] = table;
            }
            table.add(rule);
        }
        return tables;
    }
}
