package shaderstat.corpus.tree;

import java.io.DataInputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shaderstat.stats.name.PathNames;

/**
 * A folder on disk. Symbolic links are followed, except round a loop.
 *
 * <p>Plain files with ASCII names go through {@code java.io}, which is much the faster in a JVM that has just started.
 * All else needs {@code java.nio.file}, whose paths keep the bytes of a name.
 */
public final class FolderTree implements FileTree {
    private final Path root;
    private final List<String> names = new ArrayList<>();

    /** Paths that cannot be rebuilt from their names, because the locale's charset may not hold them. */
    private final Map<String, Path> nonAscii = new HashMap<>();

    private FolderTree(Path root) {
        this.root = root;
    }

    /** Every file below a folder. What is left out goes into {@code warnings}. */
    public static FolderTree of(Path folder, List<String> warnings) throws IOException {
        FolderTree tree = new FolderTree(folder);
        tree.new Walk(folder.toRealPath(), warnings).folder(folder, "");
        Collections.sort(tree.names);
        return tree;
    }

    /** The folder of a file, with that file alone listed. */
    public static FolderTree around(Path file) {
        FolderTree tree = new FolderTree(file.resolveSibling(""));
        tree.names.add(tree.remember("", file));
        return tree;
    }

    private final class Walk {
        private final Path realRoot;
        private final List<String> warnings;
        private final Set<Path> followedLinks = new HashSet<>();

        Walk(Path realRoot, List<String> warnings) {
            this.realRoot = realRoot;
            this.warnings = warnings;
        }

        void folder(Path folder, String prefix) throws IOException {
            for (String child : list(folder, prefix)) {
                String name = prefix + child;
                if (child.startsWith(".")) {
                    continue;
                }
                if (!nonAscii.containsKey(name) && new File(locate(name)).isFile()) {
                    names.add(name);
                    continue;
                }
                Path path = onDisk(name);
                if (Files.isDirectory(path)) {
                    descend(folder, path, name + "/");
                } else if (Files.isRegularFile(path) || !Files.exists(path)) {
                    // A broken link is listed so that it costs a row; a pipe is not, since reading one blocks.
                    names.add(name);
                }
            }
        }

        /** Sorted, so that the same links are followed on every host. */
        private List<String> list(Path folder, String prefix) throws IOException {
            String[] quick = new File(locate(prefix)).list();
            List<String> children = new ArrayList<>();
            if (quick != null && isAscii(locate(prefix) + String.join("", quick))) {
                Collections.addAll(children, quick);
            } else {
                try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder)) {
                    for (Path path : paths) {
                        children.add(remember(prefix, path));
                    }
                }
            }
            Collections.sort(children);
            return children;
        }

        private void descend(Path parent, Path child, String prefix) {
            try {
                if (Files.isSymbolicLink(child) && !follows(parent.toRealPath(), child)) {
                    warnings.add(locate(prefix) + ": skipped: the link leads back to a folder that is scanned already");
                } else {
                    folder(child, prefix);
                }
            } catch (IOException e) {
                warnings.add(locate(prefix) + ": skipped: " + FileTree.cause(e));
            }
        }

        /** Following each link once keeps the walk short even where many folders all link to each other. */
        private boolean follows(Path realParent, Path link) throws IOException {
            Path target = link.toRealPath();
            return !realParent.startsWith(target)
                    && !realRoot.startsWith(target)
                    && followedLinks.add(realParent.resolve(link.getFileName()));
        }
    }

    /** Gives a path's own name, and sees to it that {@link #onDisk} finds the path again. */
    private String remember(String prefix, Path path) {
        String name = nameOf(path);
        if (!isAscii(prefix + name)) {
            nonAscii.put(prefix + name, path);
        }
        return name;
    }

    /** A path's URI holds its bytes, so it gives the UTF-8 name under {@code LANG=C} too. */
    private static String nameOf(Path path) {
        String name = path.getFileName().toString();
        if (isAscii(name)) {
            return name;
        }
        String decoded = path.toUri().getPath();
        return PathNames.fileNameOf(decoded.endsWith("/") ? decoded.substring(0, decoded.length() - 1) : decoded);
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            // Some charsets decode the bytes that they lack to a question mark.
            if (text.charAt(i) > 0x7f || text.charAt(i) == '?') {
                return false;
            }
        }
        return true;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public boolean has(String name) {
        try {
            return Files.isRegularFile(onDisk(name));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    @Override
    public boolean confines(String name, String from) {
        // An app that is a link to a folder elsewhere has its own files in reach.
        Path app = onDisk(from).toAbsolutePath();
        for (int slash = from.indexOf('/');
                slash >= 0 && app.getParent() != null;
                slash = from.indexOf('/', slash + 1)) {
            app = app.getParent();
        }
        try {
            Path file = onDisk(name).toRealPath();
            return file.startsWith(root.toRealPath()) || file.startsWith(app.toRealPath());
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public void read(String name, int limit, ReadBuffer into) throws IOException {
        if (!nonAscii.containsKey(name)) {
            try (RandomAccessFile file = new RandomAccessFile(locate(name), "r")) {
                file.readFully(into.resize(file.length(), limit), 0, into.length());
                return;
            } catch (FileNotFoundException e) {
                // The attempt below gives the cause in a form that does not depend on the locale.
            }
        }
        Path path = onDisk(name);
        try (DataInputStream in = new DataInputStream(Files.newInputStream(path))) {
            in.readFully(into.resize(Files.size(path), limit), 0, into.length());
        }
    }

    @Override
    public Path onDisk(String name) {
        Path known = nonAscii.get(name);
        return known != null ? known : root.resolve(name);
    }

    @Override
    public String locate(String name) {
        String folder = root.toString();
        return folder.isEmpty() ? name : folder + "/" + name;
    }

    @Override
    public void close() {}
}
