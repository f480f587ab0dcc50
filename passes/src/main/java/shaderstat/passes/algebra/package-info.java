/** Algebraic rules: their syntax, the matcher that applies them, and the check that refuses wrong ones. */
@NullMarked
package shaderstat.passes.algebra;

import org.jspecify.annotations.NullMarked;
