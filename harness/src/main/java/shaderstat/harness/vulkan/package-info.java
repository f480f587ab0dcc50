/** The back end that compiles with a real Vulkan driver: its options, the driver's identity, and the rows it gives. */
@NullMarked
package shaderstat.harness.vulkan;

import org.jspecify.annotations.NullMarked;
