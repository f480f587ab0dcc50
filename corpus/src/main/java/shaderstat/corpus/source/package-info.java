/** What can be told of a shader source before it is compiled, and what a source compiler is asked. */
@NullMarked
package shaderstat.corpus.source;

import org.jspecify.annotations.NullMarked;
