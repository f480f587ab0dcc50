package shaderstat.passes.algebra;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The shipped rules are held to the same check as those that a revision adds. */
class RulesTest {
    private final List<RewriteRule> rules = RuleSet.shippedRules();

    @Test
    void everyRuleKeepsTheValue() {
        assertThat(rules).hasSizeGreaterThan(100).doesNotHaveDuplicates();
        assertThat(rules.stream()
                        .flatMap(rule -> RuleCheck.fault(rule).map(fault -> rule + ": " + fault + "\n").stream()))
                .isEmpty();
    }

    @Test
    void noRuleRewritesForEver() {
        assertThat(rules.stream().flatMap(rule -> RuleCheck.endlessWith(rule, RuleSet.SHIPPED).stream()))
                .isEmpty();
    }
}
