package shaderstat.corpus.source;

import java.util.Locale;
import java.util.Set;
import shaderstat.stats.name.PathNames;

/** What a file holds, going by its extension. */
public enum FileKind {
    SPIRV,
    /** GLSL, unless its text is plainly HLSL. */
    GLSL,
    HLSL,
    SLANG,
    WGSL,
    SHADER_TEST,
    /** GLSL or HLSL if its text is a shader's, since other languages use the extension too. */
    MAYBE_SOURCE,
    /** A part of shaders, never a whole one. */
    HEADER,
    /** A shader language for which no compiler is known. */
    FOREIGN_SOURCE,
    FOSSILIZE,
    ZIP,
    OTHER;

    public static final String EXTENSIONS =
            ".spv, .foz, .vert, .frag, .vs, .fs and the like, .glsl, .hlsl, .slang, .wgsl, .shader_test, .zip";

    public static FileKind of(String name) {
        String extension = extension(name);
        return switch (extension) {
            case "spv", "spirv" -> SPIRV;
            case "glsl" -> GLSL;
            case "hlsl" -> HLSL;
            case "slang" -> SLANG;
            case "wgsl" -> WGSL;
            case "shader_test" -> SHADER_TEST;
            case "fx", "fxc", "essl", "glsles" -> MAYBE_SOURCE;
            case "hlsli",
                    "glsli",
                    "glslh",
                    "glslinc",
                    "fxh",
                    "ush",
                    "cginc",
                    "slangh",
                    "gdshaderinc",
                    "hlslinc",
                    "azsli",
                    "srgi" -> HEADER;
            case "metal",
                    "msl",
                    "usf",
                    "cg",
                    "cgfx",
                    "wesl",
                    "shader",
                    "gdshader",
                    "pssl",
                    "azsl",
                    "sksl",
                    "agsl",
                    "sc",
                    "sdsl",
                    "xksl",
                    "nzsl",
                    "raytrace",
                    "spvasm" -> FOREIGN_SOURCE;
            case "foz" -> FOSSILIZE;
            case "zip" -> ZIP;
            default ->
                StageNames.isExtension(extension)
                        ? GLSL
                        : StageNames.isSharedExtension(extension) ? MAYBE_SOURCE : OTHER;
        };
    }

    /** In lower case, without the dot; empty if there is none. */
    public static String extension(String name) {
        String file = PathNames.fileNameOf(name);
        int dot = file.lastIndexOf('.');
        return dot < 0 ? "" : file.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    /** The file that a template such as {@code config.h.in} is for; any other name as it is. */
    public static String withoutTemplate(String name) {
        return switch (extension(name)) {
            case "in", "j2", "jinja", "jinja2", "tmpl", "template", "tpl", "mako", "erb", "m4", "cmake" ->
                name.substring(0, name.lastIndexOf('.'));
            default -> name;
        };
    }

    /** Whether engines give the same extension to binary models. */
    public static boolean mayBeModel(String name) {
        return extension(name).equals("mesh");
    }

    /** Whether it is named as C's headers are, which shaders include too. */
    public static boolean isCHeader(String name) {
        return Set.of("h", "hh", "hpp", "inc", "inl").contains(extension(name));
    }

    /** Whether it is compiled code or an archive, and so no text. */
    public boolean isCompiled() {
        return this == SPIRV || this == FOSSILIZE || this == ZIP;
    }

    /** Whether the name alone says that it is shader source. */
    public boolean isShaderLanguage() {
        return switch (this) {
            case GLSL, HLSL, SLANG, WGSL, SHADER_TEST, HEADER, FOREIGN_SOURCE -> true;
            case SPIRV, MAYBE_SOURCE, FOSSILIZE, ZIP, OTHER -> false;
        };
    }
}
