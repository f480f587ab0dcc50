/** Links GLSL programs with Mesa's OpenGL drivers, and reads the statistics that they print. */
@NullMarked
package shaderstat.harness.opengl;

import org.jspecify.annotations.NullMarked;
