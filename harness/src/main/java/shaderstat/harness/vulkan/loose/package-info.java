/** Makes up pipeline state and partner stages for a shader that comes with none. */
@NullMarked
package shaderstat.harness.vulkan.loose;

import org.jspecify.annotations.NullMarked;
