package shaderstat.corpus;

import java.util.Collection;
import shaderstat.ir.UserException;

/** A user's mistake that spoils a whole corpus. The message names the file, the place and the cause. */
public final class CorpusException extends UserException {
    private static final long serialVersionUID = 1L;

    CorpusException(String message) {
        super(message);
    }

    CorpusException(String message, String unknown, Collection<String> candidates) {
        super(message, unknown, candidates);
    }
}
