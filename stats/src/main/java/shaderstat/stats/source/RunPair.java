package shaderstat.stats.source;

import shaderstat.stats.Run;

/** The two sides of a comparison, in which an app has the same name. */
public record RunPair(Run before, Run after) {}
