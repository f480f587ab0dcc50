package shaderstat.corpus.source;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.corpus.process.ChildFailure;
import shaderstat.ir.ShaderException;

/** Makes a row's reason of the way in which a compiler failed. */
public final class CompilerLog {
    private static final int MAX_LENGTH = 400;

    /** glslang's {@code ERROR: a.frag:3: ...}. */
    private static final Pattern ERROR_FIRST = Pattern.compile("^ERROR: (.+?:\\d+): ");

    /** Slang's and Microsoft's {@code a.hlsl(3,7): error ...}. */
    private static final Pattern LINE_IN_BRACKETS = Pattern.compile("^(.+?)\\((\\d+)(?:,[\\d-]+)?\\) ?: ");

    /** The line below naga's message, which says where. */
    private static final Pattern PLACE_BELOW = Pattern.compile("(?:\u250c\u2500|-->) (.+:\\d+):\\d+");

    private CompilerLog() {}

    /** The first error, as {@code file:line: error: ...} if the log gives a place. */
    public static Optional<String> firstError(String log) {
        List<String> lines = log.lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            String lower = line.toLowerCase(Locale.ROOT);
            if (lower.contains("error:") || lower.contains(": error") || lower.startsWith("error[")) {
                Matcher below = PLACE_BELOW.matcher(i + 1 < lines.size() ? lines.get(i + 1) : "");
                line = below.find() ? below.group(1) + ": " + line : line;
                line = ERROR_FIRST.matcher(line).replaceFirst("$1: error: ");
                return Optional.of(shorten(LINE_IN_BRACKETS.matcher(line).replaceFirst("$1:$2: ")));
            }
        }
        return Optional.empty();
    }

    public static String shorten(String text) {
        return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
    }

    /** A crash or the memory limit is the source's doing, and would come again. Anything else must not be cached. */
    public static ShaderException of(String file, ChildFailure failure) {
        String reason = file + ": " + failure.reason();
        return switch (failure.kind()) {
            case CRASH, MEMORY -> ShaderException.unsupported(reason);
            case TIMEOUT -> new ShaderException(ShaderException.Kind.TIMEOUT, reason);
            case START, KILL -> new ShaderException(ShaderException.Kind.FAILED, reason);
        };
    }
}
