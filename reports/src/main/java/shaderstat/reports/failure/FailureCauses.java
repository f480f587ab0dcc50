package shaderstat.reports.failure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.reports.number.Figures;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;

/** Groups failures by cause, the most common first, each with a count, one example and the likely mend. */
public final class FailureCauses {
    private static final int MAX_CAUSES = 5;

    /** The place before a reason, and the source line after it. */
    private static final Pattern PARTICULARS =
            Pattern.compile("^\\S[^:]*(?::\\d+)?: (?:(?:fatal )?error: )|^\\S+: | \\[in: .*");

    /**
     * A cause that can be told from a reason.
     *
     * @param says what follows the count of files, with {@code %s} for the pattern's group
     */
    private record Known(Pattern sign, String says, String mend) {
        Known(String sign, String says, String mend) {
            this(Pattern.compile(sign), says, mend);
        }
    }

    private static final Pattern MISSING_INCLUDE = Pattern.compile(
            "(?:no such file in the repository for header name: |find include file '|error: '(?=[^']+' file not found))"
                    + "([^'\\[]*[^'\\[ ])");

    private static final List<Known> KNOWN = List.of(
            new Known(
                    "nothing defines (\\w+)",
                    "use %s, which nothing defines",
                    "Define it with -D or under [sources], or list the variants in permutations.toml."),
            new Known(
                    MISSING_INCLUDE,
                    "include %s, which is not found",
                    "Add its folder to include-dirs under [sources]. If the build makes it, give --build."),
            new Known("\\[\\[compiler\\]\\] with use = \"(\\w+)\"", "need the compiler %s", ""));

    /** A shader that did not compile. */
    public record Failure(String app, String shader, String stage, Status status, String reason) {
        /** The shader's name without its entry point and permutation. */
        String file() {
            return app + "/" + shader.replaceFirst("[#@][^/]*$", "");
        }

        String line() {
            return status.label() + ": " + app + "/" + shader + "/" + stage + ": " + reason.split("\n", 2)[0];
        }
    }

    /** @param says empty if the example has to speak for it */
    private record Cause(String key, String says, String mend) {}

    private FailureCauses() {}

    public static List<String> lines(RunTable table) {
        List<Failure> failures = new ArrayList<>();
        for (int row = 0; row < table.size(); row++) {
            if (table.status(row) != Status.OK) {
                failures.add(new Failure(
                        table.app(row), table.shader(row), table.stage(row), table.status(row), table.note(row)));
            }
        }
        return lines(failures);
    }

    /** Indented, to stand below a line of counts. */
    public static List<String> lines(List<Failure> failures) {
        Map<Cause, List<Failure>> groups = new LinkedHashMap<>();
        for (Failure failure : failures) {
            groups.computeIfAbsent(causeOf(failure), cause -> new ArrayList<>()).add(failure);
        }
        List<Map.Entry<Cause, List<Failure>>> ranked = new ArrayList<>(groups.entrySet());
        ranked.sort(Comparator.comparingInt(group -> -group.getValue().size()));
        List<String> lines = new ArrayList<>();
        int left = failures.size();
        for (Map.Entry<Cause, List<Failure>> group : ranked.subList(0, Math.min(ranked.size(), MAX_CAUSES))) {
            describe(group.getKey(), group.getValue(), lines);
            left -= group.getValue().size();
        }
        if (left > 0) {
            lines.add("  and " + Figures.grouped(left) + " more, for "
                    + Figures.count(ranked.size() - MAX_CAUSES, "other reason"));
        }
        return lines;
    }

    /** The path as it is written, or empty if the reason is another. */
    public static String missingInclude(String reason) {
        Matcher found = MISSING_INCLUDE.matcher(reason);
        return found.find() ? found.group(1) : "";
    }

    private static Cause causeOf(Failure failure) {
        String reason = failure.reason.split("\n", 2)[0];
        for (Known known : KNOWN) {
            Matcher found = known.sign.matcher(reason);
            if (found.find()) {
                String says = known.says.formatted(found.group(1));
                return new Cause(says, says, known.mend);
            }
        }
        return new Cause(
                failure.status + PARTICULARS.matcher(reason).replaceAll("").replaceAll("\\b\\d+\\b", ""), "", "");
    }

    private static void describe(Cause cause, List<Failure> group, List<String> lines) {
        boolean alone = group.size() == 1;
        if (!alone) {
            int files = (int) group.stream().map(Failure::file).distinct().count();
            String who = files == group.size()
                    ? Figures.count(files, "file")
                    : Figures.count(group.size(), "shader") + " of " + Figures.count(files, "file");
            lines.add("  " + who + " " + (cause.says.isEmpty() ? "fail alike" : cause.says) + ", such as");
        }
        lines.add((alone ? "  " : "    ") + group.get(0).line());
        if (!cause.mend.isEmpty()) {
            lines.add("    " + cause.mend);
        }
    }
}
