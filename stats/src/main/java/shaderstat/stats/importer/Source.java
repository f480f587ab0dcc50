package shaderstat.stats.importer;

import java.util.function.Consumer;
import shaderstat.stats.Catalogue;
import shaderstat.stats.InputException;

/** The file that is being read, and how to speak of a place in it. */
record Source(String name, Catalogue catalogue, Consumer<String> warnings) {
    private static final int MAX_QUOTED_CHARS = 60;

    InputException error(String cause) {
        return new InputException(name + ": " + cause);
    }

    InputException error(long line, String cause) {
        return new InputException(name + ", line " + line + ": " + cause);
    }

    void warn(long line, String message) {
        warnings.accept(name + ", line " + line + ": " + message);
    }

    static String quote(String text) {
        String start = text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text;
        return "'" + start.replaceAll("\\p{Cntrl}", "\u00b7") + "'";
    }

    /** Refuses a name in which the decoder met bytes that are not UTF-8, as it would match no other run's. */
    static String requireDecoded(String name) {
        if (name.indexOf('\ufffd') >= 0) {
            throw new InputException(quote(name) + " is not UTF-8; save the file as UTF-8");
        }
        return name;
    }
}
