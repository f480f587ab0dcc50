package shaderstat.reports.diff;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What people want to know of a change. Each is read from one statistic, since many others move with it. */
public enum Concern {
    WORK("work", "Latency", "Cycles", "Instrs"),
    OCCUPANCY("occupancy", "Occupancy", "MaxWaves", "MaxWarps", "Threads"),
    CODE_SIZE("code size", "CodeSize", "Instrs"),
    SPILLS("spills", "Spills", "SpillVGPRs"),
    INSTRUCTIONS("instructions", "Instrs"),
    REGISTERS("registers", "VGPRs", "GPRs", "GRFs", "Full", "Registers");

    private final String label;
    private final String statistics;

    Concern(String label, String... statistics) {
        this.label = label;
        this.statistics = String.join(" ", statistics);
    }

    public String label() {
        return label;
    }

    /** The names that it may be read from, the best first. */
    public List<String> statistics() {
        return List.of(statistics.split(" ", -1));
    }

    /** The first of its statistics that both runs have. */
    public @Nullable StatisticDiff in(Diff diff) {
        for (String name : statistics()) {
            StatisticDiff found = diff.find(name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }
}
