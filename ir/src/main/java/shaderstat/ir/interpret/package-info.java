/** Runs a workgroup of a shader on made-up inputs, and compares the effects of two shaders. See docs/verification.md. */
@NullMarked
package shaderstat.ir.interpret;

import org.jspecify.annotations.NullMarked;
