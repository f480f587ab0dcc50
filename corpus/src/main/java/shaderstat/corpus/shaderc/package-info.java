/** The bundled compiler of GLSL and HLSL. It runs in child processes, which the first compile starts. */
@NullMarked
package shaderstat.corpus.shaderc;

import org.jspecify.annotations.NullMarked;
