/** What can be known of a value without running the shader. */
@NullMarked
package shaderstat.passes.range;

import org.jspecify.annotations.NullMarked;
