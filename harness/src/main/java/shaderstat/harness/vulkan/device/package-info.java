/** Opens a Vulkan instance and device, and says what the device can do. Whoever calls this loads a driver. */
@NullMarked
package shaderstat.harness.vulkan.device;

import org.jspecify.annotations.NullMarked;
