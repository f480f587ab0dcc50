package shaderstat.reports;

import java.util.List;

/**
 * Why one shader's statistics moved, as plain text from whatever can compile it again.
 *
 * @param findings a sentence each: where the two compilations part, the decisions that differ, or why it cannot be told
 */
public record Explanation(List<String> findings, List<Listing> listings) {
    /**
     * A diff of the shader's code at one level, such as the final IR or the assembly.
     *
     * @param lines a unified diff with no file header: each line begins with {@code @@}, {@code -}, {@code +} or a space
     */
    public record Listing(String title, List<String> lines) {}
}
