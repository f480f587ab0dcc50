package shaderstat.corpus.commit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The symbolic links in the copy of a commit. None may lead back into the work tree, which has the other side's files. */
final class Links {
    /** As many as Linux follows. */
    private static final int MOST_STEPS = 40;

    private final Path top;
    private final Path copy;

    /** The path that each leads to, or null for one that leaves the repository. */
    private final Map<String, @Nullable String> targets = new HashMap<>();

    Links(Path top, Path copy) {
        this.top = top;
        this.copy = copy;
    }

    /** Points a link of the copy at the copy of what it names, or else at the same place outside the repository. */
    void adopt(String path) throws IOException {
        Path link = Places.of(copy, path);
        if (!Files.isSymbolicLink(link)) {
            return;
        }
        Path written = Files.readSymbolicLink(link);
        Path target = Places.of(top, path).resolveSibling(written).normalize();
        String name = nameInside(target);
        targets.put(path, name);
        if (name == null || !link.resolveSibling(written).normalize().startsWith(copy)) {
            Files.delete(link);
            Files.createSymbolicLink(link, name == null ? target : Places.of(copy, name));
        }
    }

    private @Nullable String nameInside(Path target) {
        try {
            return target.startsWith(top) ? Places.nameOf(target, top) : Places.nameAsWritten(target, top);
        } catch (IOException outside) {
            return null;
        }
    }

    boolean isLink(String path) {
        return targets.containsKey(path);
    }

    /** The path with every link in it followed; null if it leaves the repository or goes round a loop. */
    @Nullable
    String follow(String path) {
        String rest = path;
        int steps = 0;
        for (int end = 1; end <= rest.length(); end++) {
            if ((end == rest.length() || rest.charAt(end) == '/') && isLink(rest.substring(0, end))) {
                String target = targets.get(rest.substring(0, end));
                if (target == null || ++steps > MOST_STEPS) {
                    return null;
                }
                rest = (target + rest.substring(end)).replaceFirst("^/", "");
                end = 0;
            }
        }
        return rest;
    }
}
