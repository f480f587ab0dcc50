/** Starts the driver's processes, holds them to their limits, and explains their deaths. */
@NullMarked
package shaderstat.harness.vulkan.pool;

import org.jspecify.annotations.NullMarked;
