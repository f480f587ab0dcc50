package shaderstat.reports.page;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import shaderstat.reports.diff.Movement;

/** What a colour means. Better is blue and worse is orange, which nearly everyone can tell apart. */
public enum Tone {
    /** No judgement. In a chart, plain series take the colours of the palette in turn. */
    PLAIN,
    /** Background to the point being made. */
    MUTED,
    BETTER,
    WORSE;

    public static Tone of(Movement outcome) {
        return switch (outcome) {
            case BETTER -> BETTER;
            case WORSE -> WORSE;
            case SAME -> MUTED;
            case CHANGED -> PLAIN;
        };
    }

    /** The name that the style sheet and the scripts use. */
    @JsonValue
    public String css() {
        return name().toLowerCase(Locale.ROOT);
    }
}
