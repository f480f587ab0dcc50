package shaderstat.passes;

import java.util.Collection;
import shaderstat.ir.UserException;

/** A mistake in a revision, an option or a GPU model. */
public final class ConfigException extends UserException {
    private static final long serialVersionUID = 1L;

    public ConfigException(String message) {
        super(message);
    }

    public ConfigException(String message, String unknown, Collection<String> candidates) {
        super(message, unknown, candidates);
    }
}
