/** Statistics, runs and where they are kept. */
@NullMarked
package shaderstat.stats;

import org.jspecify.annotations.NullMarked;
