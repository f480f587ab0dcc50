package shaderstat.stats;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mistake in what the user gave us. The message names the file, the place and the cause. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final @Nullable String unknown;
    private final transient List<String> candidates;

    public InputException(String message) {
        this(message, null, null, List.of());
    }

    public InputException(String message, Throwable cause) {
        this(message, cause, null, List.of());
    }

    /** For a mistyped name: {@code unknown} is what was typed and {@code candidates} are the valid names. */
    public InputException(String message, String unknown, Collection<String> candidates) {
        this(message, null, unknown, candidates);
    }

    private InputException(
            String message, @Nullable Throwable cause, @Nullable String unknown, Collection<String> candidates) {
        super(message, cause);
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
