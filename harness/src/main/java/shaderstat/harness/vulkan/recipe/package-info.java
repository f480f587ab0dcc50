/** Turns pipeline state into the C structures that a driver takes, without loading one. */
@NullMarked
package shaderstat.harness.vulkan.recipe;

import org.jspecify.annotations.NullMarked;
