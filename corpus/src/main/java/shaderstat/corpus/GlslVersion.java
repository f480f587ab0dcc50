package shaderstat.corpus;

import java.util.Optional;
import shaderstat.corpus.SourceText.Version;
import shaderstat.corpus.shaderc.Compilation.Dialect;
import shaderstat.ir.ShaderException;

/** Brings GLSL to a version from which shaderc makes SPIR-V: 1.40 and ES 3.10 are the oldest. */
final class GlslVersion {
    private static final int FIRST_FOR_VULKAN = 450;

    private GlslVersion() {}

    /** A source as shaderc takes it, with every line where it was. */
    record Adapted(String text, Dialect dialect) {}

    static Adapted adapt(String text, boolean openGl) {
        Optional<Version> found = new SourceText(text).version();
        if (found.isEmpty()) {
            return new Adapted(text, Dialect.VULKAN_GLSL);
        }
        Version version = found.get();
        int number = version.number();
        boolean es = version.profile().equals("es") || number == 100;
        if (number < 130 || version.profile().equals("compatibility")) {
            throw unsupported((es ? "ES " : "") + number / 100 + "." + String.valueOf(number).substring(1)
                    + (es || version.profile().isEmpty() ? "" : " " + version.profile()));
        }
        String directive = number == 130 ? "#version 140" : es && number == 300 ? "#version 310 es" : text.substring(version.start(), version.end());
        // ES wants the directive on the first line, where the section of a .shader_test cannot have it.
        String before = text.substring(0, version.start());
        String after = text.substring(version.end());
        return new Adapted(
                before.isBlank() ? directive + before + after : before + directive + after,
                openGl || number < FIRST_FOR_VULKAN ? Dialect.OPENGL_GLSL : Dialect.VULKAN_GLSL);
    }

    static ShaderException unsupported(String version) {
        return ShaderException.unsupported(
                "GLSL " + version + "; shaderc takes the core profile from 1.30 and ES from 3.00");
    }
}
