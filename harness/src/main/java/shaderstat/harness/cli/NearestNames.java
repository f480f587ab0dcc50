package shaderstat.harness.cli;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses which valid name a mistyped one stands for. */
final class NearestNames {
    private static final int MAX_GUESSES = 3;
    private static final int MAX_LISTED = 30;

    private NearestNames() {}

    /** The best guesses; empty if no name is close. */
    static List<String> to(String typed, Collection<String> valid) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        int allowed = Math.max(2, wanted.length() / 3);
        int best = valid.stream().mapToInt(name -> distance(wanted, name)).min().orElse(0);
        return valid.stream()
                .distinct()
                .filter(name -> best <= allowed && distance(wanted, name) == best)
                .sorted(Comparator.naturalOrder())
                .limit(MAX_GUESSES)
                .toList();
    }

    static String sample(Collection<String> valid) {
        List<String> listed = valid.stream().sorted().limit(MAX_LISTED).toList();
        return String.join(", ", listed) + (valid.size() > MAX_LISTED ? ", ..." : "");
    }

    /** A name that was cut short, or typed without its prefix, counts as two slips. */
    private static int distance(String wanted, String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        int edits = LevenshteinDistance.getDefaultInstance().apply(wanted, lower);
        return wanted.length() > 2 && lower.contains(wanted) ? Math.min(edits, 2) : edits;
    }
}
