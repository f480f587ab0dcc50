/** Passes that reshape {@code if}s. */
@NullMarked
package shaderstat.passes.flow;

import org.jspecify.annotations.NullMarked;
