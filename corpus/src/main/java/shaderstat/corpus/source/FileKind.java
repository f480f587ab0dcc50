package shaderstat.corpus.source;

import java.util.Locale;
import shaderstat.stats.name.PathNames;

/** What a file holds, going by its extension. */
public enum FileKind {
    SPIRV,
    GLSL,
    HLSL,
    SHADER_TEST,
    FOSSILIZE,
    ZIP,
    OTHER;

    public static final String EXTENSIONS =
            ".spv, .foz, .vert, .frag, .comp and the like, .glsl, .hlsl, .shader_test, .zip";

    public static FileKind of(String name) {
        String file = PathNames.fileNameOf(name);
        int dot = file.lastIndexOf('.');
        String extension = dot < 0 ? "" : file.substring(dot + 1).toLowerCase(Locale.ROOT);
        return switch (extension) {
            case "spv", "spirv" -> SPIRV;
            case "glsl" -> GLSL;
            case "hlsl" -> HLSL;
            case "shader_test" -> SHADER_TEST;
            case "foz" -> FOSSILIZE;
            case "zip" -> ZIP;
            default -> StageNames.isExtension(extension) ? GLSL : OTHER;
        };
    }
}
