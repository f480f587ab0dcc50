/** The back ends that {@code --backend} can name: a class for each, and their list. */
@NullMarked
package shaderstat.harness.registry;

import org.jspecify.annotations.NullMarked;
