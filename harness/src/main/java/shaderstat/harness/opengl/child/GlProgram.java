package shaderstat.harness.opengl.child;

import java.util.List;
import java.util.Map;
import shaderstat.ir.Stage;

/**
 * Shaders to link, and what they need of the driver.
 *
 * @param glslVersion such as 330; 0 if any will do
 * @param separable whether inputs and outputs that no stage of the program matches are to be kept
 * @param attributes the locations to bind before linking, by name
 * @param listings whether to send back what the driver prints
 */
public record GlProgram(
        Profile profile,
        int glslVersion,
        List<String> extensions,
        boolean separable,
        Map<String, Integer> attributes,
        List<GlShader> shaders,
        boolean listings) {
    /** The kinds of context. */
    public enum Profile {
        COMPATIBILITY,
        CORE,
        ES
    }

    /** GLSL, or the assembly of an ARB program, which is compiled alone. */
    public record GlShader(Stage stage, boolean isAssembly, String text) {}
}
