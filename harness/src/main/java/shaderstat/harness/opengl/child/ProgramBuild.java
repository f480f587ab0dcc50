package shaderstat.harness.opengl.child;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lwjgl.opengl.ARBFragmentProgram;
import org.lwjgl.opengl.ARBVertexProgram;
import org.lwjgl.opengl.GL43C;
import org.lwjgl.system.MemoryUtil;
import shaderstat.harness.opengl.child.GlProgram.GlShader;
import shaderstat.harness.opengl.child.GlReply.Rejected;
import shaderstat.ir.Stage;

/** Compiles and links a program in the current context. */
final class ProgramBuild {
    private ProgramBuild() {}

    /** Empty if all went well. */
    static Optional<GlReply> build(GlProgram program, ShaderObjects objects) {
        int linked = GL43C.glCreateProgram();
        try {
            List<GlShader> shaders = program.shaders();
            boolean hasGlsl = false;
            for (int i = 0; i < shaders.size(); i++) {
                GlShader shader = shaders.get(i);
                Optional<GlReply> fault =
                        shader.isAssembly() ? assemble(shader, i) : check(objects.attach(linked, shader), shader, i);
                if (fault.isPresent()) {
                    return fault;
                }
                hasGlsl |= !shader.isAssembly();
            }
            return hasGlsl ? link(linked, program) : Optional.empty();
        } finally {
            GL43C.glDeleteProgram(linked);
        }
    }

    private static Optional<GlReply> check(int shader, GlShader code, int index) {
        if (shader == 0) {
            return Optional.of(new GlReply.Lacking("needs a " + code.stage().label() + " stage: the device has none"));
        }
        return GL43C.glGetShaderi(shader, GL43C.GL_COMPILE_STATUS) == GL43C.GL_TRUE
                ? Optional.empty()
                : Optional.of(new Rejected(index, GL43C.glGetShaderInfoLog(shader)));
    }

    private static Optional<GlReply> link(int linked, GlProgram program) {
        if (program.separable()) {
            GL43C.glProgramParameteri(linked, GL43C.GL_PROGRAM_SEPARABLE, GL43C.GL_TRUE);
        }
        for (Map.Entry<String, Integer> attribute : program.attributes().entrySet()) {
            GL43C.glBindAttribLocation(linked, attribute.getValue(), attribute.getKey());
        }
        GL43C.glLinkProgram(linked);
        return GL43C.glGetProgrami(linked, GL43C.GL_LINK_STATUS) == GL43C.GL_TRUE
                ? Optional.empty()
                : Optional.of(new Rejected(Rejected.LINKER, GL43C.glGetProgramInfoLog(linked)));
    }

    private static Optional<GlReply> assemble(GlShader code, int index) {
        int target = code.stage() == Stage.VS
                ? ARBVertexProgram.GL_VERTEX_PROGRAM_ARB
                : ARBFragmentProgram.GL_FRAGMENT_PROGRAM_ARB;
        int program = ARBVertexProgram.glGenProgramsARB();
        // The language allows nothing before its "!!ARB".
        ByteBuffer text = MemoryUtil.memUTF8(code.text().stripLeading(), false);
        ARBVertexProgram.glBindProgramARB(target, program);
        ARBVertexProgram.glProgramStringARB(target, ARBVertexProgram.GL_PROGRAM_FORMAT_ASCII_ARB, text);
        MemoryUtil.memFree(text);
        ARBVertexProgram.glDeleteProgramsARB(new int[] {program});
        return GL43C.glGetInteger(ARBVertexProgram.GL_PROGRAM_ERROR_POSITION_ARB) == -1
                ? Optional.empty()
                : Optional.of(new Rejected(index, GlContexts.string(ARBVertexProgram.GL_PROGRAM_ERROR_STRING_ARB)));
    }
}
