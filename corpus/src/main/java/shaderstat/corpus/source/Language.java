package shaderstat.corpus.source;

import java.util.List;
import java.util.Locale;

/** The language of a source. */
public enum Language {
    GLSL,
    HLSL,
    SLANG,
    WGSL,
    /** One that only the project's own command knows. */
    UNKNOWN;

    /** By a source's extension, or else by its text and then those of its includes. */
    public static Language of(FileKind kind, List<SourceText> texts) {
        return switch (kind) {
            case HLSL -> HLSL;
            case SLANG -> SLANG;
            case WGSL -> WGSL;
            case SHADER_TEST -> GLSL;
            default -> {
                if (kind == FileKind.MAYBE_SOURCE && texts.get(0).looksLikeHostLanguage()) {
                    yield UNKNOWN;
                }
                for (SourceText text : texts) {
                    if (text.looksLikeGlsl()) {
                        yield GLSL;
                    }
                    if (text.looksLikeHlsl()) {
                        yield HLSL;
                    }
                }
                yield kind == FileKind.GLSL ? GLSL : UNKNOWN;
            }
        };
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
