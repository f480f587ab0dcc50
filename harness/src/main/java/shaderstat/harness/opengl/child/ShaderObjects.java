package shaderstat.harness.opengl.child;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.lwjgl.opengl.GL43C;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import shaderstat.harness.opengl.child.GlProgram.GlShader;
import shaderstat.ir.Stage;

/**
 * Compiles one context's GLSL shaders. Applications link one vertex shader with many fragment shaders, and a capture
 * repeats it in every file, so the latest vertex shaders are kept and parsed only once.
 */
final class ShaderObjects {
    private static final int KEPT = 512;
    private static final int MAX_KEPT_CHARS = 1 << 15;

    private static final Map<Stage, Integer> TYPES = Map.of(
            Stage.VS, GL43C.GL_VERTEX_SHADER,
            Stage.TCS, GL43C.GL_TESS_CONTROL_SHADER,
            Stage.TES, GL43C.GL_TESS_EVALUATION_SHADER,
            Stage.GS, GL43C.GL_GEOMETRY_SHADER,
            Stage.FS, GL43C.GL_FRAGMENT_SHADER,
            Stage.CS, GL43C.GL_COMPUTE_SHADER);

    /** By text, least recently used first. */
    private final Map<String, Integer> vertexShaders = new LinkedHashMap<>(16, 0.75f, true);

    /** The shader's object, compiled or not, which lasts for as long as the program; 0 if there is no such stage. */
    int attach(int program, GlShader code) {
        boolean isKept = code.stage() == Stage.VS && code.text().length() <= MAX_KEPT_CHARS;
        int shader = isKept ? vertexShaders.computeIfAbsent(code.text(), text -> compile(code)) : compile(code);
        GL43C.glAttachShader(program, shader);
        if (!isKept) {
            GL43C.glDeleteShader(shader);
        } else if (vertexShaders.size() > KEPT) {
            Iterator<Integer> oldest = vertexShaders.values().iterator();
            GL43C.glDeleteShader(oldest.next());
            oldest.remove();
        }
        return shader;
    }

    private static int compile(GlShader code) {
        int shader = GL43C.glCreateShader(TYPES.getOrDefault(code.stage(), 0));
        // The binding's own overload for a string encodes it a character at a time.
        byte[] bytes = code.text().getBytes(StandardCharsets.UTF_8);
        ByteBuffer text = MemoryUtil.memAlloc(bytes.length + 1).put(0, bytes);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            GL43C.glShaderSource(shader, stack.pointers(text), stack.ints(bytes.length));
        }
        MemoryUtil.memFree(text);
        GL43C.glCompileShader(shader);
        return shader;
    }
}
