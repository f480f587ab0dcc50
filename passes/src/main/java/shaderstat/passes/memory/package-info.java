/** Passes on variables, arrays and accesses to memory. */
@NullMarked
package shaderstat.passes.memory;

import org.jspecify.annotations.NullMarked;
