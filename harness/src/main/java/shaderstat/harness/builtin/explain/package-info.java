/** How the built-in compiler explains a result: by compiling again and watching each pass. */
@NullMarked
package shaderstat.harness.builtin.explain;

import org.jspecify.annotations.NullMarked;
