/** Runs git. */
@NullMarked
package shaderstat.stats.git;

import org.jspecify.annotations.NullMarked;
