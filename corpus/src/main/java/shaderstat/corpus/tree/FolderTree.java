package shaderstat.corpus.tree;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A folder on disk. Symbolic links are followed, except round a loop. */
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
        tree.add(nameOf(file), file);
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
            // Sorted, so that the same links are followed on every host.
            Map<String, Path> folders = new TreeMap<>();
            try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
                for (Path child : children) {
                    String name = nameOf(child);
                    if (name.startsWith(".")) {
                        continue;
                    }
                    BasicFileAttributes kind =
                            Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                    if (kind.isDirectory() || (kind.isSymbolicLink() && Files.isDirectory(child))) {
                        folders.put(prefix + name + "/", child);
                    } else if (kind.isRegularFile() || Files.isRegularFile(child) || !Files.exists(child)) {
                        // A broken link is listed so that it costs a row; a pipe is not, since reading one blocks.
                        add(prefix + name, child);
                    }
                }
            }
            for (Map.Entry<String, Path> child : folders.entrySet()) {
                descend(folder, child.getValue(), child.getKey());
            }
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

    private void add(String name, Path file) {
        names.add(name);
        if (!isAscii(name)) {
            nonAscii.put(name, file);
        }
    }

    /** A path's URI holds its bytes, so it gives the UTF-8 name under {@code LANG=C} too. */
    private static String nameOf(Path path) {
        String name = path.getFileName().toString();
        if (isAscii(name)) {
            return name;
        }
        String decoded = path.toUri().getPath();
        return FileTree.fileNameOf(decoded.endsWith("/") ? decoded.substring(0, decoded.length() - 1) : decoded);
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0x7f) {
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
    public byte[] read(String name, int limit) throws IOException {
        try (FileChannel channel = FileChannel.open(onDisk(name))) {
            long size = channel.size();
            if (size > limit) {
                throw new TooLargeException(size, limit);
            }
            ByteBuffer content = ByteBuffer.allocate((int) size);
            while (content.hasRemaining()) {
                if (channel.read(content) < 0) {
                    throw new IOException("the file shrank while it was read");
                }
            }
            return content.array();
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
