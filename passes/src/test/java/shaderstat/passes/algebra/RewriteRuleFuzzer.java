package shaderstat.passes.algebra;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import shaderstat.stats.InputException;

/** For {@code .ci/fuzz}. Any text is a rule that can be checked, or is refused with its place. */
public final class RewriteRuleFuzzer {
    private static final String PLACE = "mine.toml:1";

    private RewriteRuleFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        try {
            RewriteRule rule = RewriteRule.parse(new String(input, UTF_8), PLACE);
            if (RuleCheck.fault(rule).isEmpty()) {
                RuleCheck.endlessWith(rule, new RuleSet(List.of(rule), List.of()));
            }
        } catch (InputException refusal) {
            if (!refusal.getMessage().startsWith(PLACE)) {
                throw refusal;
            }
        }
    }
}
