/** Checks a revision on every shader of a corpus, and reports what it found. */
@NullMarked
package shaderstat.harness.verify;

import org.jspecify.annotations.NullMarked;
