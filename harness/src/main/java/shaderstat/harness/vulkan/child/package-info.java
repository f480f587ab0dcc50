/** The process that the driver runs in, and the messages that it exchanges with its parent. */
@NullMarked
package shaderstat.harness.vulkan.child;

import org.jspecify.annotations.NullMarked;
