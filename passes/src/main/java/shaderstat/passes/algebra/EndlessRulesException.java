package shaderstat.passes.algebra;

import java.util.Collection;
import java.util.stream.Collectors;
import shaderstat.ir.ShaderException;

/** Some rules keep rewriting one another's results. */
final class EndlessRulesException extends ShaderException {
    private static final long serialVersionUID = 1L;

    EndlessRulesException(Collection<RewriteRule> rules) {
        super(
                Kind.TIMEOUT,
                (rules.size() == 1 ? "this rule rewrites" : "these rules rewrite") + " for ever: "
                        + rules.stream()
                                .map(rule -> rule.text() + " (" + rule.place() + ")")
                                .collect(Collectors.joining("; ")));
    }
}
