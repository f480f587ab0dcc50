/** Results of earlier compiles, in a file that may be deleted at any time. */
@NullMarked
package shaderstat.harness.cache;

import org.jspecify.annotations.NullMarked;
