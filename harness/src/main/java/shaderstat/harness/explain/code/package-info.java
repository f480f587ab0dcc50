/** Diffs of IR and assembly that see past register names and numbering. */
@NullMarked
package shaderstat.harness.explain.code;

import org.jspecify.annotations.NullMarked;
