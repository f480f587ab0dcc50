/** The project's own source compilers: which file goes to which, their options, and running them. */
@NullMarked
package shaderstat.corpus.compiler;

import org.jspecify.annotations.NullMarked;
