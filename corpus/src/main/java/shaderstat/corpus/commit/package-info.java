/** Rebuilds a corpus as a git commit has it, in a temporary folder. */
@NullMarked
package shaderstat.corpus.commit;

import org.jspecify.annotations.NullMarked;
