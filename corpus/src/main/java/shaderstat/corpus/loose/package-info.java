/** Makes jobs of SPIR-V and source files that come without a pipeline. */
@NullMarked
package shaderstat.corpus.loose;

import org.jspecify.annotations.NullMarked;
