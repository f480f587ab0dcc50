/** Compiles one shader of a stored run again, to say why its numbers are what they are or why they moved. */
@NullMarked
package shaderstat.harness.explain;

import org.jspecify.annotations.NullMarked;
