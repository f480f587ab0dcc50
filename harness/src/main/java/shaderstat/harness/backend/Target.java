package shaderstat.harness.backend;

import java.util.Map;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.stats.RunInfo;

/**
 * One way to compile: a GPU with a revision, or with a driver and its settings.
 *
 * @param description what the run records of it
 * @param key covers all that an outcome depends on, our own build included, but for the job and the options
 * @param options values that matter only to the outcomes that name them in a {@link Condition}
 */
public record Target(RunInfo.Compiler description, Fingerprint key, Map<String, Long> options) {}
