package shaderstat.corpus.source;

import java.util.regex.Pattern;
import shaderstat.corpus.shaderc.CompileRequest.Dialect;
import shaderstat.corpus.source.SourceText.Version;
import shaderstat.ir.ShaderException;

/** Brings GLSL to a version from which shaderc makes SPIR-V. */
final class GlslVersion {
    private static final int OLDEST = 130;

    /** shaderc refuses 1.30, and lacks some of 1.40's functions until this version. */
    private static final int OLDEST_COMPILED = 150;

    private static final int OLDEST_ES_COMPILED = 310;
    private static final int FIRST_FOR_VULKAN = 450;
    private static final Pattern FIXED_FUNCTION = Pattern.compile("'(?:gl_\\w+' : undeclared|ftransform' :)");

    private GlslVersion() {}

    /** The source as shaderc takes it, with every line where it was. */
    static String adapt(String text, Version version) {
        if (version.number() < OLDEST || version.profile().equals("compatibility")) {
            throw ShaderException.unsupported(
                    name(version) + "; shaderc takes the core profile from 1.30 and ES from 3.00");
        }
        int oldest = version.profile().equals("es") ? OLDEST_ES_COMPILED : OLDEST_COMPILED;
        String directive = "#version " + Math.max(version.number(), oldest) + " " + version.profile();
        String before = text.substring(0, version.start());
        String after = text.substring(version.end());
        // ES wants the directive on the first line, where the section of a .shader_test cannot have it.
        return version.onlyCommentsBefore() ? directive + " " + before + after : before + directive + after;
    }

    static Dialect dialect(Version version) {
        return version.number() < FIRST_FOR_VULKAN ? Dialect.OPENGL_GLSL : Dialect.VULKAN_GLSL;
    }

    /** A source of before 1.50 that uses the fixed-function state is valid, although shaderc refuses it. */
    static ShaderException classify(ShaderException error, Version version) {
        String reason = String.valueOf(error.getMessage());
        return version.number() < OLDEST_COMPILED
                        && FIXED_FUNCTION.matcher(reason).find()
                ? ShaderException.unsupported(name(version) + " with the fixed-function state: " + reason)
                : error;
    }

    private static String name(Version version) {
        boolean es = version.profile().equals("es") || version.number() == 100;
        String digits = Integer.toString(version.number());
        return "GLSL " + (es ? "ES " : "") + digits.charAt(0) + "." + digits.substring(1)
                + (es ? "" : " " + version.profile()).stripTrailing();
    }
}
