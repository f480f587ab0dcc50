/** Tries a project's shaders, and writes down the settings under which most of them compile. */
@NullMarked
package shaderstat.harness.init;

import org.jspecify.annotations.NullMarked;
