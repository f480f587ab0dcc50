package shaderstat.harness.compare;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.commit.Places;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.tree.FolderTree;
import shaderstat.corpus.tree.ZipTree;
import shaderstat.stats.edit.FileMoves;
import shaderstat.stats.name.PathNames;

/** Lists the files of the side after that are, or may be included by, shader source in any language. */
final class SourceFiles implements Closeable {
    /** Starts the place of a file that has no path. */
    private static final String IN_ZIP = "!/";

    /**
     * @param name from the root of the corpus
     * @param before where the side before has it, if it does
     * @param selected whether it is in the corpus, and not left out by a glob; or was so before it moved
     * @param isSource false for a file that counts only if a source includes it
     * @param isRead whether a shader reads it
     */
    record SourcePair(String name, Path before, Path after, boolean selected, boolean isSource, boolean isRead) {}

    private final SideFiles sides;
    private final Set<String> namesRead = new HashSet<>();
    private final Set<String> placesRead = new HashSet<>();
    private final List<ZipTree> opened = new ArrayList<>();
    private final List<SourcePair> entries = new ArrayList<>();
    private final Set<Path> listed = new HashSet<>();

    /** @param read the sources and includes that shaders read */
    SourceFiles(SideFiles sides, Set<InputFile> read) {
        this.sides = sides;
        for (InputFile file : read) {
            namesRead.add(PathNames.fileNameOf(file.name()));
            placesRead.add(
                    file.path().map(path -> SideFiles.real(path).toString()).orElse(IN_ZIP + file.name()));
        }
    }

    /** A source that was moved has the file that it was as its side before. */
    List<SourcePair> entries(Corpus before) throws IOException {
        SortedSet<String> arrived = new TreeSet<>();
        for (SourcePair file : entries) {
            if (!Files.exists(file.before) && file.isSource) {
                arrived.add(file.name);
            }
        }
        if (arrived.isEmpty()) {
            return entries;
        }
        Set<String> names = entries.stream().map(SourcePair::name).collect(Collectors.toSet());
        SortedMap<String, Path> gone = new TreeMap<>();
        for (Path path : before.paths()) {
            FolderTree tree = treeOf(path);
            tree.names().stream()
                    .filter(name -> !names.contains(name)
                            && !FileKind.of(name).isCompiled()
                            && FileKind.of(name) != FileKind.OTHER)
                    .forEach(name -> gone.put(name, tree.onDisk(name)));
        }
        Map<String, String> origins = new HashMap<>();
        for (FileMoves.FileMove move : FileMoves.find(new TreeSet<>(gone.keySet()), arrived, sides)) {
            // A shader that takes another language's extension is a new source; one named a.frag.off is put aside.
            if (FileKind.of(move.from()) == FileKind.of(move.to()) || FileKind.of(move.to()) == FileKind.OTHER) {
                origins.putIfAbsent(move.to(), move.from());
            }
        }
        List<SourcePair> followed = new ArrayList<>();
        for (SourcePair file : entries) {
            String from = origins.get(file.name);
            followed.add(
                    from == null
                            ? file
                            : new SourcePair(
                                    file.name,
                                    gone.getOrDefault(from, file.before),
                                    file.after,
                                    file.selected || before.selects(from),
                                    true,
                                    file.isRead));
        }
        return followed;
    }

    /** Whether a file of this name, in whichever folder of the corpus, differs between the sides. */
    static boolean anyDiffers(String fileName, Corpus after, SideFiles sides) {
        try {
            for (int root = 0; root < after.paths().size(); root++) {
                FolderTree tree = treeOf(after.paths().get(root));
                for (String name : tree.names()) {
                    if (PathNames.fileNameOf(name).equals(fileName)
                            && Files.isRegularFile(sides.pathBefore(root, name))
                            && Files.isReadable(tree.onDisk(name))
                            && Files.mismatch(sides.pathBefore(root, name), tree.onDisk(name)) >= 0) {
                        return true;
                    }
                }
            }
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static FolderTree treeOf(Path path) throws IOException {
        Path root = SideFiles.rootOf(path);
        return Files.isDirectory(path)
                ? FolderTree.of(root, new ArrayList<>())
                : FolderTree.around(root.resolve(path.getFileName()));
    }

    void addCorpus(Corpus corpus) throws IOException {
        for (int root = 0; root < corpus.paths().size(); root++) {
            FolderTree tree = treeOf(corpus.paths().get(root));
            for (String name : tree.names()) {
                Path before = sides.pathBefore(root, name);
                if (!FileKind.of(name).isCompiled()) {
                    add(name, before, tree.onDisk(name), corpus.selects(name));
                } else if (FileKind.of(name) == FileKind.ZIP && differs(before, tree.onDisk(name))) {
                    boolean inFolder = Files.isDirectory(corpus.paths().get(root));
                    addZip(corpus, inFolder ? name.replaceFirst("\\.\\w+$", "/") : "", before, tree.onDisk(name));
                }
            }
        }
    }

    private void addZip(Corpus corpus, String prefix, Path before, Path after) throws IOException {
        Optional<ZipTree> was = open(before);
        ZipTree is = open(after).orElse(null);
        if (is == null) {
            return;
        }
        for (String name : is.names()) {
            FileKind kind = FileKind.of(name);
            if (kind.isShaderLanguage() || FileKind.isCHeader(name)) {
                Path old = was.isPresent() && was.get().has(name) ? was.get().onDisk(name) : before.resolve(name);
                boolean isRead = placesRead.contains(IN_ZIP + name);
                entries.add(new SourcePair(
                        prefix + name,
                        old,
                        is.onDisk(name),
                        corpus.selects(prefix + name),
                        kind.isShaderLanguage(),
                        isRead));
            }
        }
    }

    /** Empty for what is no archive: the scan has refused those that matter. */
    private Optional<ZipTree> open(Path zip) {
        try {
            opened.add(new ZipTree(FolderTree.around(zip), zip.getFileName().toString(), new ArrayList<>()));
            return Optional.of(opened.get(opened.size() - 1));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    @Override
    public void close() throws IOException {
        for (ZipTree zip : opened) {
            zip.close();
        }
    }

    /** The sources elsewhere in the repository, from which the corpus's compiled files may come. */
    void addRepository(Path topBefore, Path topAfter, Path rootAfter) throws IOException {
        try (Stream<Path> files = Files.walk(topBefore)) {
            for (Path before : files.filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                    .sorted()
                    .toList()) {
                Path after = topAfter.resolve(topBefore.relativize(before));
                if (!FileKind.of(before.toString()).isCompiled() && Files.isRegularFile(after)) {
                    add(Places.nameOf(after, rootAfter), before, after, false);
                }
            }
        }
    }

    private void add(String name, Path before, Path after, boolean selected) throws IOException {
        if (listed.add(after)) {
            boolean isRead = placesRead.contains(SideFiles.real(after).toString());
            entries.add(new SourcePair(name, before, after, selected, isSource(name, before, after), isRead));
        }
    }

    private boolean isSource(String name, Path before, Path after) throws IOException {
        String product = FileKind.withoutTemplate(name);
        FileKind kind = FileKind.of(product);
        if (FileKind.mayBeModel(name) && Files.isRegularFile(after) && !ShaderText.isIn(after, FileKind.MAYBE_SOURCE)) {
            return false;
        }
        if (kind.isShaderLanguage() || (!product.equals(name) && namesRead.contains(PathNames.fileNameOf(product)))) {
            return true;
        }
        // Any other file has to be read, which only a changed one is worth.
        return differs(before, after) && ShaderText.isIn(after, kind);
    }

    private static boolean differs(Path before, Path after) throws IOException {
        return Files.isRegularFile(after) && (!Files.isRegularFile(before) || Files.mismatch(before, after) >= 0);
    }
}
