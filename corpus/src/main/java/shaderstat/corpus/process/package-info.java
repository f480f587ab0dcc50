/** Runs native code that may crash, drivers and source compilers, in child processes with limits on time and memory. */
@NullMarked
package shaderstat.corpus.process;

import org.jspecify.annotations.NullMarked;
