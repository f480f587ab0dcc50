package shaderstat.corpus.shaderc;

import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import shaderstat.ir.Stage;

/**
 * All that one run of the source compiler is given.
 *
 * @param includes finds a file from the name of the one that includes it and the path as written there
 */
public record CompileRequest(
        Text source,
        Dialect dialect,
        Stage stage,
        String entryPoint,
        Map<String, String> defines,
        BiFunction<String, String, Optional<Text>> includes) {
    /** A file, under the name that errors and line information give it. */
    public record Text(String name, String content) {}

    /** The language and its rules. */
    public enum Dialect {
        VULKAN_GLSL,
        /** Loose uniforms and OpenGL's names for built-in variables are accepted. */
        OPENGL_GLSL,
        HLSL
    }
}
