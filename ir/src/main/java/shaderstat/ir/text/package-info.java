/** The IR as text, for tests and for {@code explain}. docs/ir.md has the grammar. */
@NullMarked
package shaderstat.ir.text;

import org.jspecify.annotations.NullMarked;
