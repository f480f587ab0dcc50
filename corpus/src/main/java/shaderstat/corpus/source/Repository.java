package shaderstat.corpus.source;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.tree.FileTree;
import shaderstat.corpus.tree.FolderTree;
import shaderstat.stats.name.PathNames;

/**
 * The files that a tree's sources may include: its own, and those of the repository around it. Names are from the root
 * of the tree, and so may start with {@code ../}. Thread-safe.
 */
public final class Repository {
    private final FileTree tree;
    private final @Nullable Path top;

    /** The tree's root as a folder's name from the top. */
    private final String inside;

    private final Map<String, List<String>> listings = new ConcurrentHashMap<>();

    private Repository(FileTree tree, @Nullable Path top, String inside) {
        this.tree = tree;
        this.top = top;
        this.inside = inside;
    }

    /** Where there is no repository, the project's folder stands in for it if that holds the tree. */
    public static Repository around(FileTree tree, Optional<Path> project) throws IOException {
        if (!(tree instanceof FolderTree folder)) {
            return new Repository(tree, null, "");
        }
        Path root = folder.onDisk("").toRealPath();
        Path top = topOf(root).orElse(null);
        if (top == null) {
            top = project.isPresent() && root.startsWith(project.get()) ? project.get() : root;
        }
        String inside = top.relativize(root).toString().replace(File.separatorChar, '/');
        return new Repository(tree, top, inside.isEmpty() ? "" : inside + "/");
    }

    /** The work tree that holds a folder. A submodule counts as a part of the repository that holds it. */
    public static Optional<Path> topOf(Path folder) {
        Path top = null;
        for (Path above = folder; above != null; above = above.getParent()) {
            if (Files.exists(above.resolve(".git")) && (top == null || Files.exists(above.resolve(".gitmodules")))) {
                top = above;
            }
        }
        return Optional.ofNullable(top);
    }

    public FileTree tree() {
        return tree;
    }

    /** The one name of a path written in {@code folder}; empty if it is absolute or leaves the repository. */
    public Optional<String> name(String folder, String written) {
        String fromTop = PathNames.resolve(inside + folder, written);
        if (fromTop == null) {
            return Optional.empty();
        }
        String common = inside;
        StringBuilder name = new StringBuilder();
        while (!(fromTop + "/").startsWith(common)) {
            common = PathNames.folderOf(common.substring(0, common.length() - 1));
            name.append("../");
        }
        name.append((fromTop + "/").substring(common.length()));
        return Optional.of(name.substring(0, Math.max(0, name.length() - 1)));
    }

    /** Whether a path written in {@code folder} is that of a file beyond the repository, or is absolute. */
    boolean hasOutside(String folder, String written) {
        return name(folder, written).isEmpty()
                && (new File(written).isAbsolute() || new File(tree.locate(folder + written)).isFile());
    }

    /** The file of that name, or else the one that differs in letter case alone, as Windows and macOS would find it. */
    Optional<String> find(String name) {
        if (top == null) {
            return tree.has(name)
                    ? Optional.of(name)
                    : tree.names().stream().filter(name::equalsIgnoreCase).findFirst();
        }
        String found = "";
        for (String part : name.split("/", -1)) {
            List<String> children = part.equals("..") ? List.of(part) : list(found);
            Optional<String> child = children.contains(part)
                    ? Optional.of(part)
                    : children.stream().filter(part::equalsIgnoreCase).findFirst();
            if (child.isEmpty()) {
                // A name that the locale cannot hold is in no listing.
                return Optional.of(name).filter(tree::has);
            }
            found += child.get() + "/";
        }
        return name("", found).filter(tree::has);
    }

    private List<String> list(String folder) {
        return listings.computeIfAbsent(folder, key -> {
            String[] children = new File(tree.locate(folder + ".")).list();
            return children == null
                    ? List.of()
                    : Arrays.stream(children).sorted().toList();
        });
    }

    /** Whether no link leads out of the repository on the way to a file. Git's own folder may hold credentials. */
    boolean allows(String name, String from) {
        if (top == null || !(tree instanceof FolderTree folder)) {
            return true;
        }
        try {
            Path file = folder.onDisk(name).toRealPath();
            return !file.toString().contains(File.separator + ".git" + File.separator)
                    && (file.startsWith(top) || tree.confines(name, from));
        } catch (IOException e) {
            return false;
        }
    }
}
