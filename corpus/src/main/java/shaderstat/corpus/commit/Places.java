package shaderstat.corpus.commit;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.SortedSet;

/** Goes between git's paths, which are UTF-8 with slashes, and the host's. */
public final class Places {
    private Places() {}

    /** A URI holds a name's bytes, so this serves under a locale that cannot spell it. */
    public static Path of(Path folder, String name) {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException e) {
            String encoded = URLEncoder.encode(name, StandardCharsets.UTF_8)
                    .replace("+", "%20")
                    .replace("%2F", "/");
            return Path.of(URI.create(folder.toUri().toString().replaceFirst("/?$", "/") + encoded));
        }
    }

    /** The name of a path from a folder; both are absolute. */
    public static String nameOf(Path path, Path folder) {
        return folder.relativize(path).toString().replace(path.getFileSystem().getSeparator(), "/");
    }

    /**
     * The name of a path in a checkout, with the links on the way left as they are, since another commit may point them
     * elsewhere. The path must exist.
     */
    static String nameAsWritten(Path path, Path top) throws IOException {
        Path absolute = path.toAbsolutePath().normalize();
        Path start = absolute.getRoot();
        for (Path part : absolute) {
            start = start == null ? part : start.resolve(part);
            Path real = start.toRealPath();
            if (real.startsWith(top)) {
                return nameOf(real.resolve(start.relativize(absolute)).normalize(), top);
            }
        }
        throw new IOException(path + " is not in the repository at " + top);
    }

    /** Those of the paths that lie below a folder; all of them below the top, whose name is empty. */
    static SortedSet<String> below(String folder, NavigableSet<String> paths) {
        return folder.isEmpty() ? paths : paths.subSet(folder + "/", folder + (char) ('/' + 1));
    }

    /** Whether one of two paths is the other or lies below it. */
    static boolean overlap(String a, String b) {
        return a.isEmpty() || b.isEmpty() || (a + "/").startsWith(b + "/") || (b + "/").startsWith(a + "/");
    }
}
