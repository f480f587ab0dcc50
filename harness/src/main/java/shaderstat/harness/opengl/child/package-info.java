/** The process that runs an OpenGL driver, and what it is asked and answers. */
@NullMarked
package shaderstat.harness.opengl.child;

import org.jspecify.annotations.NullMarked;
