package shaderstat.corpus.shaderc;

import java.util.Map;
import shaderstat.corpus.source.Includes.Directive;
import shaderstat.ir.Stage;

/**
 * All that a child is given for one source. It opens no file.
 *
 * @param forDriver whether HLSL is to go through spirv-opt's legalisation
 * @param vulkanMinor the target is Vulkan 1 with this minor version
 * @param texts by the names that errors and line information give them, the source's own first
 * @param targets the text that each include directive names
 */
record ShadercRequest(
        boolean forDriver,
        Dialect dialect,
        int vulkanMinor,
        Stage stage,
        String entryPoint,
        Map<String, String> macros,
        Map<String, String> texts,
        Map<Directive, String> targets) {
    /** The language and its rules. */
    enum Dialect {
        VULKAN_GLSL,
        /** Loose uniforms and OpenGL's names for built-in variables are accepted. */
        OPENGL_GLSL,
        HLSL,
        /** With {@code float16_t} and its like, and a {@code half} of 16 bits. */
        HLSL_16_BIT;

        boolean isHlsl() {
            return this == HLSL || this == HLSL_16_BIT;
        }
    }

    /** @param output SPIR-V or preprocessed text; empty if there is none, for the reason in the log */
    @SuppressWarnings("ArrayRecordComponent") // Results are never compared.
    record Result(byte[] output, String log) {
        static Result failure(String log) {
            return new Result(new byte[0], log);
        }

        boolean succeeded() {
            return output.length > 0;
        }
    }

    String name() {
        return texts.keySet().iterator().next();
    }

    ShadercRequest with(Dialect other, int minor) {
        return new ShadercRequest(forDriver, other, minor, stage, entryPoint, macros, texts, targets);
    }

    /** As shaderc and glslang number the versions. */
    int vulkanVersion() {
        return 1 << 22 | vulkanMinor << 12;
    }
}
