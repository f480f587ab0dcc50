/** Says why shaders did not compile, by cause and not one by one. */
@NullMarked
package shaderstat.reports.failure;

import org.jspecify.annotations.NullMarked;
