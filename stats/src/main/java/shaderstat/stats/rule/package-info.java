/** How often a revision's own rules fired, as a run records it. */
@NullMarked
package shaderstat.stats.rule;

import org.jspecify.annotations.NullMarked;
