package shaderstat.passes.revision;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.passes.Option;
import shaderstat.passes.algebra.RewriteRule;
import shaderstat.passes.algebra.RuleSet;
import shaderstat.stats.InputException;

/**
 * A pass configuration, with all that it extends resolved.
 *
 * @param name as the user gave it
 * @param options the value of every known option, by name
 */
public record Revision(String name, String description, List<Step> steps, Map<String, Long> options, RuleSet rules) {
    private static final String INDENT = "    ";

    /** Options that are not given get their defaults. */
    public Revision {
        steps = List.copyOf(steps);
        Map<String, Long> all = new HashMap<>(options);
        for (Option option : Options.ALL.values()) {
            all.putIfAbsent(option.name(), option.defaultValue());
        }
        options = Collections.unmodifiableMap(all);
    }

    /** With the shipped rules. */
    public Revision(String name, String description, List<Step> steps, Map<String, Long> options) {
        this(name, description, steps, options, RuleSet.SHIPPED);
    }

    /** Applies {@code KEY=VALUE} settings, and adds them to the name. */
    public Revision with(List<String> settings) {
        Map<String, Long> changed = new HashMap<>(options);
        StringBuilder fullName = new StringBuilder(name);
        for (String setting : settings) {
            int equals = setting.indexOf('=');
            if (equals < 0) {
                throw new InputException("--set " + setting + ": expected KEY=VALUE");
            }
            Option option = Options.named(setting.substring(0, equals).strip(), "--set");
            changed.put(
                    option.name(),
                    Options.parse(option, setting.substring(equals + 1).strip(), "--set"));
            fullName.append(' ').append(setting);
        }
        return new Revision(fullName.toString(), description, steps, changed, rules);
    }

    /** The {@code passes} key of {@link #toToml}. */
    public String stepsToml() {
        StringBuilder text = new StringBuilder("passes = [\n");
        int depth = 1;
        for (Step step : steps) {
            depth -= step instanceof Step.GroupEnd ? 1 : 0;
            text.append(INDENT.repeat(depth)).append(step.text()).append('\n');
            depth += step instanceof Step.GroupStart ? 1 : 0;
        }
        return text.append("]\n").toString();
    }

    /** The keys of {@link #toToml} that add rules and leave them out. */
    public String rulesToml() {
        return listToml(RuleReader.ADDED, rules.added()) + listToml(RuleReader.LEFT_OUT, rules.leftOut());
    }

    private static String listToml(String key, List<RewriteRule> rules) {
        StringBuilder text = new StringBuilder();
        for (RewriteRule rule : rules) {
            text.append(INDENT + '"' + rule.text() + "\",\n");
        }
        return rules.isEmpty() ? "" : key + " = [\n" + text + "]\n";
    }

    /** A file that stands alone, and means the same in a build with other defaults. */
    public String toToml() {
        StringBuilder text = new StringBuilder(stepsToml()).append(rulesToml()).append("\n[options]\n");
        for (Option option : Options.ALL.values()) {
            long value = option.valueIn(options);
            if (value == 0 || !Options.isSwitch(option)) {
                String quote = option instanceof Option.Choice ? "\"" : "";
                text.append(option.name() + " = " + quote + Options.format(option, value) + quote + "\n");
            }
        }
        return text.toString();
    }
}
