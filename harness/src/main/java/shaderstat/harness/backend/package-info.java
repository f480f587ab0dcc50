/** What the runner asks of a compiler, and what it gets back. */
@NullMarked
package shaderstat.harness.backend;

import org.jspecify.annotations.NullMarked;
