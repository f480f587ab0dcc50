package shaderstat.passes.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Op;
import shaderstat.stats.Resources;

/** The rules of a revision: those that it adds, and then the shipped ones that it does not leave out. Immutable. */
public final class RuleSet {
    private static final String FILE = "rules.txt";

    public static final RuleSet SHIPPED = new RuleSet(List.of(), List.of());

    /** Read when a rule is first needed, which a run that finds all in the cache never does. */
    private static final class ShippedFile {
        static final List<RewriteRule> RULES = read();

        private static List<RewriteRule> read() {
            List<RewriteRule> rules = new ArrayList<>();
            String[] lines = Resources.text(RuleSet.class, FILE).split("\n", -1);
            for (int i = 0; i < lines.length; i++) {
                if (isRule(lines[i])) {
                    rules.add(RewriteRule.parse(lines[i], FILE + ":" + (i + 1)));
                }
            }
            return List.copyOf(rules);
        }
    }

    /** By the opcode at the root: the rules that every pass applies, and all of them. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Tables(@Nullable RuleTable[] early, @Nullable RuleTable[] late) {}

    private final List<RewriteRule> added;
    private final List<RewriteRule> leftOut;
    private volatile @Nullable Tables tables;

    public RuleSet(List<RewriteRule> added, List<RewriteRule> leftOut) {
        this.added = List.copyOf(added);
        this.leftOut = List.copyOf(leftOut);
    }

    public static List<RewriteRule> shippedRules() {
        return ShippedFile.RULES;
    }

    /** False for an empty line and for a comment. */
    public static boolean isRule(String line) {
        return !line.isBlank() && !line.strip().startsWith(";");
    }

    public List<RewriteRule> added() {
        return added;
    }

    /** Of the shipped rules. */
    public List<RewriteRule> leftOut() {
        return leftOut;
    }

    /** In the order in which they are tried. */
    public List<RewriteRule> all() {
        List<RewriteRule> all = new ArrayList<>(shippedRules());
        all.removeAll(leftOut);
        all.addAll(0, added);
        return all;
    }

    Tables tables() {
        Tables known = tables;
        if (known == null) {
            known = new Tables(new RuleTable[Op.values().length], new RuleTable[Op.values().length]);
            for (RewriteRule rule : all()) {
                add(known.late, rule);
                if (!rule.late) {
                    add(known.early, rule);
                }
            }
            tables = known;
        }
        return known;
    }

    private static void add(@Nullable RuleTable[] byRoot, RewriteRule rule) {
        int root = Objects.requireNonNull(rule.pattern.op).index();
        RuleTable table = byRoot[root];
        if (table == null) {
            table = new RuleTable();
            byRoot[root] = table;
        }
        table.add(rule);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof RuleSet that && added.equals(that.added) && leftOut.equals(that.leftOut);
    }

    @Override
    public int hashCode() {
        return added.hashCode() * 31 + leftOut.hashCode();
    }
}
