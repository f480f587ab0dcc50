/** Compiles a shader with the built-in model, and traces its code back to the source's lines. */
@NullMarked
package shaderstat.harness.profile;

import org.jspecify.annotations.NullMarked;
