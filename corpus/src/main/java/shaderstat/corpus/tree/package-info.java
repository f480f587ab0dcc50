/** Where a corpus's files lie: a folder, a zip archive, or a folder as it was at a git commit. */
@NullMarked
package shaderstat.corpus.tree;

import org.jspecify.annotations.NullMarked;
