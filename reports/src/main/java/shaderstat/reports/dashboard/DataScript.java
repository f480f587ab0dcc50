package shaderstat.reports.dashboard;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.page.Packed;

/** Data as a script, which is the one kind of file that a page may load when it is opened from a folder. */
final class DataScript {
    private static final String START = "document.currentScript.packed = \"";
    private static final String END = "\";\n";

    private DataScript() {}

    static String of(Object value) {
        return START + Packed.text(value) + END;
    }

    /** Null if there is no script, or it is damaged. */
    static <T> @Nullable T read(@Nullable String script, Class<T> type) {
        try {
            return script != null && script.startsWith(START)
                    ? Packed.value(script.substring(START.length(), script.lastIndexOf('"')), type)
                    : null;
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException damaged) {
            return null;
        }
    }
}
