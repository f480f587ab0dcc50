/** The back end that is our own compiler: the SPIR-V reader, a revision's passes and a GPU model. */
@NullMarked
package shaderstat.harness.builtin;

import org.jspecify.annotations.NullMarked;
