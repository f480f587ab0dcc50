/** What can be told of a shader source before it is compiled: its language, stage and includes. */
@NullMarked
package shaderstat.corpus.source;

import org.jspecify.annotations.NullMarked;
