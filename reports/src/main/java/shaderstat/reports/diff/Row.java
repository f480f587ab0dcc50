package shaderstat.reports.diff;

import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

/** One shader in one run. */
public record Row(RunTable table, int index) {
    public String app() {
        return table.app(index);
    }

    public String shader() {
        return table.shader(index);
    }

    public String stage() {
        return table.stage(index);
    }

    public String name() {
        return table.name(index);
    }

    public Status status() {
        return table.status(index);
    }

    public String note() {
        return table.note(index);
    }

    /** Whether a driver's chip lacks a feature that the shader needs, or has too low a limit for it. */
    public boolean exceedsChip() {
        return status() == Status.UNSUPPORTED && note().contains(": the device ");
    }

    /** The status with its reason. */
    public String trouble() {
        return note().isEmpty() ? status().label() : status().label() + ": " + note();
    }

    /** Whether it is named by a pipeline's hash, which follows content: an edit then shows as an unmatched pair. */
    public boolean isPipeline() {
        return table.isPipeline(index);
    }
}
