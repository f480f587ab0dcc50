/** Fits a stage to its neighbours in a pipeline and to the pipeline's state, before the passes run. */
@NullMarked
package shaderstat.passes.link;

import org.jspecify.annotations.NullMarked;
