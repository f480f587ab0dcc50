package shaderstat.stats;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a shader's compilation ended. */
public enum Status {
    OK,
    UNSUPPORTED,
    INVALID,
    FAILED,
    TIMEOUT;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The spelling in reports, exports and the database. */
    public String label() {
        return label;
    }

    /** The status with this label in any letter case, or null. */
    public static @Nullable Status withLabel(String label) {
        for (Status status : values()) {
            if (status.label.equalsIgnoreCase(label)) {
                return status;
            }
        }
        return null;
    }
}
