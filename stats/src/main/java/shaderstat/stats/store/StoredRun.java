package shaderstat.stats.store;

import shaderstat.stats.RunInfo;

/**
 * A run as the database lists it, without its results.
 *
 * @param ok how many of its shaders compiled
 * @param checksum of its results, by which something made from them can tell that the run has been replaced
 */
public record StoredRun(long id, RunInfo info, int shaders, int ok, long checksum) {}
