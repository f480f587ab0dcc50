/** Writes some shaders of a corpus out as a small corpus of their own. */
@NullMarked
package shaderstat.harness.extract;

import org.jspecify.annotations.NullMarked;
