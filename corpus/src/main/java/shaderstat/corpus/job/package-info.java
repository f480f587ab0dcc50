/** What a scan finds and a back end is given. */
@NullMarked
package shaderstat.corpus.job;

import org.jspecify.annotations.NullMarked;
