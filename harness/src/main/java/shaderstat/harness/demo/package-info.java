/** The story that the demo tells. */
@NullMarked
package shaderstat.harness.demo;

import org.jspecify.annotations.NullMarked;
