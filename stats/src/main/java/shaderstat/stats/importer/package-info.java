/** Reads statistics files: replay CSV, shader-db logs, our exports and other tables. */
@NullMarked
package shaderstat.stats.importer;

import org.jspecify.annotations.NullMarked;
