/** Turns what the user typed for a run, a name, a selector or a file, into the run. */
@NullMarked
package shaderstat.stats.source;

import org.jspecify.annotations.NullMarked;
