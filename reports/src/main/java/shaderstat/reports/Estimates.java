package shaderstat.reports;

import shaderstat.reports.diff.Diff;
import shaderstat.stats.RunInfo;

/** Tells the built-in model's figures, which every report must call estimates, from a real compiler's. */
public final class Estimates {
    public static final String NOTE = "These figures are estimates from shaderstat's built-in model.";

    private Estimates() {}

    public static boolean in(RunInfo run) {
        return run.backend().equals("builtin");
    }

    public static boolean in(Diff diff) {
        return in(diff.before().info()) || in(diff.after().info());
    }
}
