/** Edits of control flow and SSA form that the reader and the passes share. */
@NullMarked
package shaderstat.ir.edit;

import org.jspecify.annotations.NullMarked;
