/** The table of algebraic rules, and the matcher that applies it. */
@NullMarked
package shaderstat.passes.algebra;

import org.jspecify.annotations.NullMarked;
