/** Reads SPIR-V modules into the IR. */
@NullMarked
package shaderstat.ir.spirv;

import org.jspecify.annotations.NullMarked;
