/** What an edit did to source files: whether their code changed, and which file became which. */
@NullMarked
package shaderstat.stats.edit;

import org.jspecify.annotations.NullMarked;
