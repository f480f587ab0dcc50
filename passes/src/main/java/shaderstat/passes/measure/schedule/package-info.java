/** The two schedulers: one that issues loads early as registers allow, and one that interleaves the final code. */
@NullMarked
package shaderstat.passes.measure.schedule;

import org.jspecify.annotations.NullMarked;
