package shaderstat.harness.compare;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.source.Language;
import shaderstat.corpus.source.SourceText;
import shaderstat.stats.edit.CodeText;

/** Tells shader source from host code and prose, where the name of a file does not. */
final class ShaderText {
    /** How shaders start, after any directives but {@code #version}, and host code and prose do not. */
    private static final Pattern OPENING =
            Pattern.compile("# version \\d{3}(?: \\w+)?|(?:material|vertex|fragment) \\{.*"
                    + "|(?:(?:precision|uniform|varying|attribute|cbuffer|shader_type) \\w+|layout \\() .*[;{]");

    private static final long MOST_BYTES_READ = 1 << 20;

    /** Enough to get past a licence. */
    private static final int OPENING_CHARS = 1 << 14;

    private ShaderText() {}

    static boolean isIn(Path file, FileKind kind) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) > MOST_BYTES_READ || !Files.isReadable(file)) {
            return false;
        }
        String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        if (CodeText.isBinary(text)) {
            return false;
        }
        if (kind == FileKind.MAYBE_SOURCE) {
            return Language.of(kind, List.of(new SourceText(text))) != Language.UNKNOWN;
        }
        return CodeText.lines(text.substring(0, Math.min(text.length(), OPENING_CHARS))).stream()
                .filter(line -> !line.isEmpty() && (!line.startsWith("#") || line.startsWith("# version")))
                .limit(1)
                .anyMatch(OPENING.asMatchPredicate());
    }
}
