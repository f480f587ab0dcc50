/** The chips that we know by name. */
@NullMarked
package shaderstat.stats.chip;

import org.jspecify.annotations.NullMarked;
