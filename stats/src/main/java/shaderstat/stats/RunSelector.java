package shaderstat.stats;

import org.jspecify.annotations.Nullable;

/**
 * A way to ask for a run without its name, such as {@code latest~1} or {@code branch:main}.
 *
 * @param argument what follows the colon, or empty
 * @param back how many matching runs to step back from the newest
 */
public record RunSelector(Kind kind, String argument, int back) {
    private static final int MAX_BACK_DIGITS = 9;

    public enum Kind {
        LATEST("latest"),
        BRANCH("branch:"),
        COMMIT("commit:"),
        LABEL("label:"),
        /** The merge base of HEAD with the target branch that the CI system names. */
        MERGE_REQUEST_BASE("merge-base"),
        MERGE_BASE("merge-base:");

        private final String word;

        Kind(String word) {
            this.word = word;
        }
    }

    /** The selector that the text spells, or null if it is an ordinary name. */
    public static @Nullable RunSelector parse(String text) {
        int tilde = text.lastIndexOf('~');
        boolean steps = tilde >= 0 && isCount(text.substring(tilde + 1));
        String head = steps ? text.substring(0, tilde) : text;
        for (Kind kind : Kind.values()) {
            if (kind.word.endsWith(":") ? head.startsWith(kind.word) : head.equals(kind.word)) {
                int back = steps ? Integer.parseInt(text.substring(tilde + 1)) : 0;
                return new RunSelector(kind, head.substring(kind.word.length()), back);
            }
        }
        return null;
    }

    /** Refuses a name under which a run could not be asked for. */
    public static void requireOrdinaryName(String name) {
        if (name.isBlank()) {
            throw new InputException("a run's name cannot be empty");
        }
        if (parse(name) != null) {
            throw new InputException("a run cannot be named '" + name + "', since that selects among runs");
        }
    }

    private static boolean isCount(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= MAX_BACK_DIGITS;
    }

    @Override
    public String toString() {
        return kind.word + argument + (back == 0 ? "" : "~" + back);
    }
}
