package shaderstat.stats;

/** A run: what it was, and its results. */
public record Run(RunInfo info, RunTable table) {}
