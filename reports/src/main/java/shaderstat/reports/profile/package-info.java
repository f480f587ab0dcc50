/** Where one shader's instructions, cycles and registers go, by line and by function. */
@NullMarked
package shaderstat.reports.profile;

import org.jspecify.annotations.NullMarked;
