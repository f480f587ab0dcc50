package shaderstat.stats.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunTable;
import shaderstat.stats.toml.TomlTable;

/** How often a rule that a revision adds was applied in a run. Each shader's row has its own count in its note. */
public record RuleFirings(String rule, long times, int shaders) {
    private static final String MARK = "fired ";

    /** A note with one rule's count added to it. */
    public static String noted(String note, String rule, int times) {
        return note + (note.isEmpty() ? "" : "; ") + MARK + times + "x " + rule;
    }

    /** One for each rule that the run's revision adds. */
    public static List<RuleFirings> of(RunInfo run, RunTable table) {
        String revision = run.compiler().revisionText();
        if (!revision.contains("\nrules = ")) {
            return List.of();
        }
        List<RuleFirings> all = new ArrayList<>();
        for (String rule : TomlTable.parse("run '" + run.name() + "'", revision).strings("rules")) {
            Matcher count = Pattern.compile(MARK + "(\\d+)x " + Pattern.quote(rule) + "(;|$)")
                    .matcher("");
            long times = 0;
            int shaders = 0;
            for (int row = 0; row < table.size(); row++) {
                if (table.note(row).contains(rule)
                        && count.reset(table.note(row)).find()) {
                    times += Long.parseLong(count.group(1));
                    shaders++;
                }
            }
            all.add(new RuleFirings(rule, times, shaders));
        }
        return all;
    }

    public String describe() {
        return times == 0
                ? "never fired"
                : "fired " + (times == 1 ? "once" : times + " times") + " in " + shaders
                        + (shaders == 1 ? " shader" : " shaders");
    }
}
