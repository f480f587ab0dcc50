/** Checks that a revision's passes keep the meaning of a shader. */
@NullMarked
package shaderstat.passes.proof;

import org.jspecify.annotations.NullMarked;
