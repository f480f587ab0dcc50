/** The first step of measuring: a shader laid out flat, and its hash. */
@NullMarked
package shaderstat.passes.measure.flat;

import org.jspecify.annotations.NullMarked;
