package shaderstat.passes.revision;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.passes.Option;
import shaderstat.passes.Pass;
import shaderstat.passes.algebra.RuleSet;
import shaderstat.stats.InputException;
import shaderstat.stats.toml.TomlTable;

/** Reads a revision's TOML, and that of the revisions it extends. */
public final class RevisionReader {
    private static final int MAX_EXTENDS = 32;
    private static final int MAX_STEPS = 1000;
    private static final int USUAL_ROUNDS = 64;
    private static final int MAX_ROUNDS = 10_000;

    private RevisionReader() {}

    public static Revision read(String name, RevisionFile file) {
        return read(name, file.read(), file, 0);
    }

    /** Reads a revision that has no file, so it can extend only a preset. */
    public static Revision read(String name, TomlTable table) {
        return read(name, table, null, 0);
    }

    private static Revision read(String name, TomlTable table, @Nullable RevisionFile file, int depth) {
        table.allowOnly("description", "extends", "passes", "options", RuleReader.ADDED, RuleReader.LEFT_OUT);
        RuleSet inherited = RuleSet.SHIPPED;
        List<Step> steps = new ArrayList<>();
        Map<String, Long> options = new HashMap<>();
        if (table.has("extends")) {
            Revision parent = parent(table, file, depth);
            options.putAll(parent.options());
            inherited = parent.rules();
            steps.addAll(table.has("passes") ? List.of() : parent.steps());
        } else if (!table.has("passes")) {
            throw table.error("passes", "is missing; list them, or start from a preset with extends = \"default\"");
        }
        addSteps(table, "passes", steps);
        Map<String, Long> own = new HashMap<>();
        addOptions(table.table("options"), "", own);
        options.putAll(own);
        return new Revision(name, table.string("description", ""), steps, options, RuleReader.read(table, inherited));
    }

    private static Revision parent(TomlTable table, @Nullable RevisionFile file, int depth) {
        String parent = table.string("extends");
        if (Presets.NAMES.contains(parent)) {
            return Presets.named(parent);
        }
        if (file == null || !(parent.contains(".") || parent.contains("/"))) {
            throw new InputException(
                    table.place("extends") + ": unknown preset '" + parent + "'", parent, Presets.NAMES);
        }
        if (depth == MAX_EXTENDS) {
            throw table.error("extends", "goes round in a circle, or more than " + MAX_EXTENDS + " files deep");
        }
        RevisionFile parentFile = file.sibling(parent);
        return read(parent, parentFile.read(), parentFile, depth + 1);
    }

    private static void addSteps(TomlTable table, String key, List<Step> steps) {
        for (Object item : table.list(key)) {
            if (item instanceof TomlTable group) {
                addGroup(group, steps);
            } else if (item instanceof String name) {
                steps.add(Step.Run.of(pass(name, table.place(key))));
            } else {
                throw table.error(key, "expected a pass's name in quotes or { fixed-point = [...] }");
            }
            if (steps.size() > MAX_STEPS) {
                throw table.error(key, "is past the limit of " + MAX_STEPS + " steps");
            }
        }
    }

    private static void addGroup(TomlTable group, List<Step> steps) {
        if (group.allowOnly("fixed-point", "max-rounds").list("fixed-point").isEmpty()) {
            throw group.error("fixed-point", "must list at least one pass");
        }
        steps.add(new Step.GroupStart());
        addSteps(group, "fixed-point", steps);
        steps.add(
                new Step.GroupEnd(group.has("max-rounds") ? group.integer("max-rounds", 1, MAX_ROUNDS) : USUAL_ROUNDS));
    }

    private static Pass pass(String name, String place) {
        List<String> names = new ArrayList<>();
        for (Pass pass : Passes.ALL) {
            if (pass.name().equals(name)) {
                return pass;
            }
            names.add(pass.name());
        }
        throw new InputException(place + ": unknown pass '" + name + "'", name, names);
    }

    /** An option's name has dots, which TOML reads as nested tables unless it is in quotes. */
    private static void addOptions(TomlTable table, String prefix, Map<String, Long> options) {
        for (String key : table.keys()) {
            if (table.value(key) instanceof TomlTable nested) {
                addOptions(nested, prefix + key + ".", options);
                continue;
            }
            if (prefix.isEmpty() && (key.equals(RuleReader.ADDED) || key.equals(RuleReader.LEFT_OUT))) {
                throw table.error(key, "is no option; move it above the line [options]");
            }
            Option option = Options.named(prefix + key, table.place(key));
            long value = Options.parse(option, table.value(key).toString(), table.place(key));
            if (options.put(option.name(), value) != null) {
                throw table.error(key, "is set twice");
            }
        }
    }
}
