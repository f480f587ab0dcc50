/** The commands, which parse their arguments and delegate. */
@NullMarked
package shaderstat.harness.cli;

import org.jspecify.annotations.NullMarked;
