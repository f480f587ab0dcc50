package shaderstat.stats.store;

import shaderstat.stats.RunInfo;

/**
 * A run as the database lists it, without its results.
 *
 * @param ok how many of its shaders compiled
 */
public record StoredRun(long id, RunInfo info, int shaders, int ok) {}
