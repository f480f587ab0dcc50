/**
 * The structured SSA form of a shader.
 *
 * <p>A {@link shaderstat.ir.Region} is a list that starts and ends with a block, and in which blocks alternate with
 * {@code if}s and loops. Values are scalars, and are scoped as in a block-structured language: one is visible after its
 * definition, in its own region and in the regions nested there, and leaves only through a phi. So the IR is always in
 * loop-closed SSA form, and no pass needs a dominator tree. Constants belong to no block and are visible everywhere.
 */
@NullMarked
package shaderstat.ir;

import org.jspecify.annotations.NullMarked;
