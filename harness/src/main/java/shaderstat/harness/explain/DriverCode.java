package shaderstat.harness.explain;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shaderstat.reports.Explanation;
import shaderstat.reports.Explanation.Listing;

/** What can be said of a driver's compile: its listings, by the driver's names for them. */
final class DriverCode {
    /** RADV's step between NIR and the assembly, which says the same as those at greater length. */
    private static final String BACK_END_IR = "ACO IR";

    private DriverCode() {}

    static List<Listing> account(Map<String, String> listings, boolean withIr) {
        List<Listing> sections = new ArrayList<>();
        listings.forEach((title, text) -> {
            if (withIr || !title.equals(BACK_END_IR)) {
                sections.add(Listing.plain(title, text.lines().toList()));
            }
        });
        return sections;
    }

    static Explanation contrast(Map<String, String> before, Map<String, String> after) {
        Set<String> titles = new LinkedHashSet<>(after.keySet());
        titles.addAll(before.keySet());
        titles.remove(BACK_END_IR);
        List<String> findings = new ArrayList<>();
        List<Listing> listings = new ArrayList<>();
        for (String title : titles) {
            String old = before.getOrDefault(title, "");
            String now = after.getOrDefault(title, "");
            List<String> diff = CodeDiff.of(old, now);
            if (diff.isEmpty()) {
                findings.add(title + (old.equals(now) ? ": the same." : ": the same but for registers and numbering."));
            } else if (listings.isEmpty()) {
                findings.add("The first listing in which the two part is " + title + ".");
            }
            if (!diff.isEmpty()) {
                listings.add(new Listing(title, diff));
            }
        }
        return new Explanation(findings, listings);
    }
}
