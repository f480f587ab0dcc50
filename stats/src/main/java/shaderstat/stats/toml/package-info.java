/** Reads the TOML files that users write: revisions, GPU models, manifests and project settings. */
@NullMarked
package shaderstat.stats.toml;

import org.jspecify.annotations.NullMarked;
