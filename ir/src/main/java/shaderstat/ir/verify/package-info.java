/** Checks the rules that every pass may rely on and must keep. */
@NullMarked
package shaderstat.ir.verify;

import org.jspecify.annotations.NullMarked;
