package shaderstat.passes.revision;

import java.util.ArrayList;
import java.util.List;
import shaderstat.passes.algebra.RewriteRule;
import shaderstat.passes.algebra.RuleCheck;
import shaderstat.passes.algebra.RuleSet;
import shaderstat.stats.InputException;
import shaderstat.stats.toml.TomlTable;

/** Reads the rules that a revision adds and leaves out, and refuses those that are wrong or never end. */
final class RuleReader {
    static final String ADDED = "rules";
    static final String LEFT_OUT = "without-rules";

    private static final int MAX_ADDED = 2000;

    private RuleReader() {}

    static RuleSet read(TomlTable table, RuleSet inherited) {
        if (!table.has(ADDED) && !table.has(LEFT_OUT)) {
            return inherited;
        }
        List<RewriteRule> added = new ArrayList<>(inherited.added());
        List<RewriteRule> leftOut = new ArrayList<>(inherited.leftOut());
        for (String line : lines(table, LEFT_OUT)) {
            for (RewriteRule rule : named(line, inherited, table.placeOf(LEFT_OUT, line))) {
                if (!added.remove(rule) && !leftOut.contains(rule)) {
                    leftOut.add(rule);
                }
            }
        }
        List<String> lines = lines(table, ADDED);
        if (added.size() + lines.size() > MAX_ADDED) {
            throw table.error(ADDED, "is past the limit of " + MAX_ADDED + " rules");
        }
        List<RewriteRule> own = new ArrayList<>();
        for (String line : lines) {
            own.add(RewriteRule.parse(line, table.placeOf(ADDED, line)));
        }
        for (RewriteRule rule : own) {
            RuleCheck.fault(rule).ifPresent(fault -> refuse(rule, rule.text() + " is wrong: " + fault));
            if (!added.contains(rule)) {
                added.add(rule);
            }
        }
        RuleSet rules = new RuleSet(added, leftOut);
        for (RewriteRule rule : own) {
            RuleCheck.endlessWith(rule, rules).ifPresent(cause -> refuse(rule, cause));
        }
        return rules;
    }

    /** A string may hold several rules, one on a line, as the shipped file does. */
    private static List<String> lines(TomlTable table, String key) {
        return table.strings(key).stream()
                .flatMap(String::lines)
                .filter(RuleSet::isRule)
                .toList();
    }

    private static List<RewriteRule> named(String line, RuleSet inherited, String place) {
        String name = RewriteRule.tidy(line);
        List<RewriteRule> known = new ArrayList<>(inherited.added());
        known.addAll(RuleSet.shippedRules());
        List<RewriteRule> named =
                known.stream().filter(rule -> rule.isNamedBy(name)).toList();
        if (named.isEmpty()) {
            throw new InputException(
                    place + ": there is no rule " + name + " to leave out; `shaderstat passes --rules` lists them");
        }
        return named;
    }

    private static void refuse(RewriteRule rule, String cause) {
        throw new InputException(rule.place() + ": " + cause);
    }
}
