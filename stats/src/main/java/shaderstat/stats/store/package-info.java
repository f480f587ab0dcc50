/** The SQLite database of runs. */
@NullMarked
package shaderstat.stats.store;

import org.jspecify.annotations.NullMarked;
