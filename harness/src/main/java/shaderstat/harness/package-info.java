/** The command line, the runner and the back ends. */
@NullMarked
package shaderstat.harness;

import org.jspecify.annotations.NullMarked;
