/** The names of files, apps and shaders, and the patterns that match them. */
@NullMarked
package shaderstat.stats.name;

import org.jspecify.annotations.NullMarked;
