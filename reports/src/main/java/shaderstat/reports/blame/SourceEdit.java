package shaderstat.reports.blame;

import java.util.List;

/**
 * Neighbouring lines of a file that were changed, added or removed.
 *
 * @param file as the shaders name it
 * @param path from the top of the repository, where that is known
 * @param first the first of the lines, as the file is now. For a removal, the line that took their place
 * @param diff the lines before and after, each behind a {@code -} or a {@code +}
 */
public record SourceEdit(String file, String path, int first, int last, List<String> diff) {
    public boolean onlyAdds() {
        return diff.stream().allMatch(line -> line.startsWith("+"));
    }

    /** Such as {@code shadow.h:41-48}. */
    public String place() {
        boolean removal = diff.stream().noneMatch(line -> line.startsWith("+"));
        return file + ":" + first + (last > first ? "-" + last : "") + (removal ? " (removed)" : "");
    }
}
