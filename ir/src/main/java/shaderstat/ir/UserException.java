package shaderstat.ir;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A mistake that the user can put right. The message names the file, the place and the cause. */
public final class UserException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final @Nullable String unknown;
    private final List<String> candidates;

    public UserException(String message) {
        this(message, null, List.of());
    }

    /** For a mistyped name, so that the nearest valid ones can be offered. */
    public UserException(String message, @Nullable String unknown, Collection<String> candidates) {
        super(message);
        this.unknown = unknown;
        this.candidates = List.copyOf(candidates);
    }

    public Optional<String> unknown() {
        return Optional.ofNullable(unknown);
    }

    public List<String> candidates() {
        return candidates;
    }
}
