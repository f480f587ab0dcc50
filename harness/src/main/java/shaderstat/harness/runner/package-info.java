/** Compiles a corpus on every core, never the same thing twice. */
@NullMarked
package shaderstat.harness.runner;

import org.jspecify.annotations.NullMarked;
