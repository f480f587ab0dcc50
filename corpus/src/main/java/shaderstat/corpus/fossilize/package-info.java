/** Reads Fossilize archives into jobs. */
@NullMarked
package shaderstat.corpus.fossilize;

import org.jspecify.annotations.NullMarked;
