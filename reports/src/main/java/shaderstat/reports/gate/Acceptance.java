package shaderstat.reports.gate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.diff.Change;
import shaderstat.reports.diff.Selection;
import shaderstat.stats.Statistic;
import shaderstat.stats.name.Glob;

/** A regression that someone has decided to live with. Gates take it as no change; reports still show it. */
public final class Acceptance {
    /** Covers a shader that is in one run only. */
    public static final String UNMATCHED = "unmatched";

    /** Covers a shader that no longer compiles. */
    public static final String FAILING = "failing";

    /** Covers a change that could not be measured. */
    public static final String UNMEASURED = "unmeasured";

    private static final String EVERY_STATISTIC = "*";

    private final String shaders;
    private final Glob glob;
    private final List<String> covers;
    private final @Nullable Limit upTo;
    private final String reason;

    /**
     * Accepts the shaders whose names, as reports print them, match a glob.
     *
     * @param covers statistics, {@code *} for all of them, {@link #UNMATCHED}, {@link #FAILING} or {@link #UNMEASURED}
     * @param upTo a regression larger than this is not accepted
     */
    public Acceptance(String shaders, List<String> covers, @Nullable Limit upTo, String reason) {
        this.shaders = shaders;
        this.glob = Glob.ofShaders(shaders);
        this.covers = covers;
        this.upTo = upTo;
        this.reason = reason;
    }

    public String shaders() {
        return shaders;
    }

    public String reason() {
        return reason;
    }

    boolean covers(Statistic statistic) {
        return covers.stream().anyMatch(word -> word.equals(EVERY_STATISTIC) || Selection.names(word, statistic));
    }

    boolean covers(String event) {
        return covers.stream().anyMatch(event::equalsIgnoreCase);
    }

    /** Whoever accepts any change of any size in a shader has no need to measure it. */
    boolean coversUnmeasured() {
        return covers(UNMEASURED) || (upTo == null && covers.contains(EVERY_STATISTIC));
    }

    /** Whether it accepts a change of any size in the statistic. */
    boolean coversFreely(Statistic statistic) {
        return upTo == null && covers(statistic);
    }

    boolean matches(String shader) {
        return glob.matches(shader);
    }

    boolean allows(Change worsening) {
        return upTo == null || !upTo.isExceededBy(worsening);
    }
}
