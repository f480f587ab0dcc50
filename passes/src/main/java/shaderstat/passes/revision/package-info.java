/** Pass configurations: the ordered passes, their fixed-point groups and their options. */
@NullMarked
package shaderstat.passes.revision;

import org.jspecify.annotations.NullMarked;
