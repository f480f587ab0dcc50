package shaderstat.corpus;

import java.util.Locale;
import shaderstat.corpus.tree.Names;

/** What a file holds, going by its extension. */
enum FileKind {
    SPIRV,
    GLSL,
    HLSL,
    SHADER_TEST,
    FOSSILIZE,
    ZIP,
    OTHER;

    static final String EXTENSIONS = ".spv, .foz, .vert, .frag, .comp and the like, .glsl, .hlsl, .shader_test, .zip";

    static FileKind of(String name) {
        String file = Names.fileNameOf(name);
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
