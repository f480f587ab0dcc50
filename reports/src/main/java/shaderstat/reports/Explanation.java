package shaderstat.reports;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.profile.ShaderProfile;

/**
 * Why one shader's statistics moved, as plain text from whatever can compile it again.
 *
 * @param findings a sentence each: where the two compilations first differ, the decisions that differ, or why it cannot be told
 * @param profile of one compile; two have a diff of the source among their listings instead
 */
public record Explanation(List<String> findings, @Nullable ShaderProfile profile, List<Listing> listings) {
    /** Empty listings are dropped. */
    public Explanation {
        listings =
                listings.stream().filter(listing -> !listing.lines().isEmpty()).toList();
    }

    public Explanation(List<String> findings, List<Listing> listings) {
        this(findings, null, listings);
    }

    public Explanation followedBy(Explanation rest) {
        return new Explanation(
                Stream.concat(findings.stream(), rest.findings.stream()).toList(),
                profile != null ? profile : rest.profile,
                Stream.concat(listings.stream(), rest.listings.stream()).toList());
    }

    /**
     * A diff of the shader's code at one level, such as the final IR or the assembly.
     *
     * @param lines a unified diff with no file header: each line begins with {@code @@}, {@code -}, {@code +} or a space
     */
    public record Listing(String title, List<String> lines) {
        /** Lines that are neither added nor removed. */
        public static Listing plain(String title, List<String> lines) {
            return new Listing(title, lines.stream().map(line -> "  " + line).toList());
        }
    }
}
