/** What the back ends of real drivers share. */
@NullMarked
package shaderstat.harness.driver;

import org.jspecify.annotations.NullMarked;
