/** What running shaders before and after the passes has found. */
@NullMarked
package shaderstat.reports.verify;

import org.jspecify.annotations.NullMarked;
