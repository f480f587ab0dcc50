/** Works out which lines of a source the preprocessor keeps, whichever compiler it is for. */
@NullMarked
package shaderstat.corpus.conditional;

import org.jspecify.annotations.NullMarked;
