/** GPU models: a chip's limits, features and costs, read from TOML files. */
@NullMarked
package shaderstat.passes.gpu;

import org.jspecify.annotations.NullMarked;
