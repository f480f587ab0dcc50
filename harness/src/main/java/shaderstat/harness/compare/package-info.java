/** Compiles the two sides of a comparison, and accounts for every change in their files. */
@NullMarked
package shaderstat.harness.compare;

import org.jspecify.annotations.NullMarked;
