package shaderstat.reports.diff;

/** One shader in the run before and in the run after. */
public record Counterparts(Row before, Row after) {}
