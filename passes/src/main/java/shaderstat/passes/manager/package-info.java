/** Runs a revision's passes on a shader. */
@NullMarked
package shaderstat.passes.manager;

import org.jspecify.annotations.NullMarked;
