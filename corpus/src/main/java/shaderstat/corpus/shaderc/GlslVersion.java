package shaderstat.corpus.shaderc;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import shaderstat.corpus.shaderc.ShadercRequest.Dialect;
import shaderstat.corpus.source.SourceText;
import shaderstat.corpus.source.SourceText.Version;
import shaderstat.ir.Stage;

/** Brings GLSL to a version from which shaderc makes SPIR-V, with every line where it was. */
final class GlslVersion {
    /** shaderc refuses 1.30, and lacks some of 1.40's functions until this version. */
    private static final int OLDEST_COMPILED = 150;

    private static final int OLDEST_ES_COMPILED = 310;
    private static final int FIRST_FOR_VULKAN = 450;

    /** glslang has 64-bit integers and the ballots that need them only from here on, although drivers allow them earlier. */
    private static final int FIRST_WITH_64_BITS = 450;

    /** Before this version, {@code #line} gives its own line's number and not the next one's. */
    private static final int FIRST_WITH_C_LINES = 330;

    /** Drivers take a macro of several lines in every version. */
    private static final int FIRST_WITH_CONTINUED_LINES = 420;

    private static final Pattern CONTINUED_LINE = Pattern.compile("\\\\\\R");

    private static final Pattern OLD_WORDS =
            Pattern.compile("\\b(?:attribute|varying|gl_FragColor|gl_FragData|gl_Vertex)\\b");

    private GlslVersion() {}

    /**
     * Rewrites the texts, of which the first is the source's own.
     *
     * @param forcedIncludes directives to go before its first line
     */
    static Dialect adapt(Map<String, String> texts, Stage stage, String forcedIncludes, boolean forOpenGl) {
        Map<String, SourceText> sources = new HashMap<>();
        Optional<Version> stated = Optional.empty();
        for (Map.Entry<String, String> text : texts.entrySet()) {
            SourceText source = new SourceText(text.getValue());
            sources.put(text.getKey(), source);
            stated = stated.isPresent() ? stated : source.version();
            text.setValue(source.withoutVersion());
        }
        // By the specification no version means 1.10, but engines that add one when they load write for a late one.
        Version version = stated.orElseGet(() -> new Version(
                sources.values().stream()
                                .anyMatch(source ->
                                        OLD_WORDS.matcher(source.code()).find())
                        ? 110
                        : 460,
                ""));
        boolean openGl = forOpenGl
                || version.number() < FIRST_FOR_VULKAN
                || version.profile().equals("compatibility");
        String declarations = openGl ? new OldGlsl(version, stage).upgrade(texts) : "";
        int number = Math.max(version.number(), version.isEs() ? OLDEST_ES_COMPILED : OLDEST_COMPILED);
        if (number < FIRST_WITH_64_BITS
                && !version.isEs()
                && texts.values().stream().anyMatch(text -> text.contains("GL_ARB_gpu_shader_int64"))) {
            number = FIRST_WITH_64_BITS;
        }
        if (number < FIRST_WITH_CONTINUED_LINES
                && !version.isEs()
                && sources.values().stream()
                        .anyMatch(
                                source -> CONTINUED_LINE.matcher(source.code()).find())) {
            declarations = "#extension GL_ARB_shading_language_420pack : enable\n" + declarations;
        }
        Map.Entry<String, String> own = texts.entrySet().iterator().next();
        own.setValue("#version " + number + (version.isEs() ? " es\n" : "\n") + declarations + forcedIncludes + "#line "
                + (version.isEs() || number >= FIRST_WITH_C_LINES ? "1\n" : "0\n") + own.getValue());
        return openGl ? Dialect.OPENGL_GLSL : Dialect.VULKAN_GLSL;
    }
}
