/** The structured SSA form of a shader. */
@NullMarked
package shaderstat.ir;

import org.jspecify.annotations.NullMarked;
