/** Compiles GLSL and HLSL to SPIR-V in process. The native library is loaded by the first compile, not before. */
@NullMarked
package shaderstat.corpus.shaderc;

import org.jspecify.annotations.NullMarked;
