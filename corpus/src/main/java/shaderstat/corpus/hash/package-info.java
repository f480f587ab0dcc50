/** Content hashes, on which every cache key rests. */
@NullMarked
package shaderstat.corpus.hash;

import org.jspecify.annotations.NullMarked;
