package shaderstat.corpus;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user's mistake that spoils a whole corpus. The message names the file, the place and the cause. */
public final class CorpusException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final @Nullable String unknown;
    private final transient List<String> candidates;

    public CorpusException(String message) {
        this(message, null, List.of());
    }

    /** For a mistyped name, with the names that would have been valid. */
    public CorpusException(String message, @Nullable String unknown, List<String> candidates) {
        super(message);
        this.unknown = unknown;
        this.candidates = List.copyOf(candidates);
    }

    public @Nullable String unknown() {
        return unknown;
    }

    public List<String> candidates() {
        return candidates;
    }
}
