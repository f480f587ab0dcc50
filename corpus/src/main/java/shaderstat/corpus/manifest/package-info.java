/** Reads {@code permutations.toml}, which turns one file into many shaders. */
@NullMarked
package shaderstat.corpus.manifest;

import org.jspecify.annotations.NullMarked;
