/** Choosing, joining and retiring stored runs, and finding the commit that a run belongs to. */
@NullMarked
package shaderstat.stats.history;

import org.jspecify.annotations.NullMarked;
