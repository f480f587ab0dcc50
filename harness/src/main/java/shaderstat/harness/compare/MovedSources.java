package shaderstat.harness.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.commit.Places;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.source.FileKind;
import shaderstat.reports.diff.Unmeasured;
import shaderstat.stats.edit.CodeText;
import shaderstat.stats.edit.FileMoves;
import shaderstat.stats.edit.FileMoves.FileMove;
import shaderstat.stats.git.Git;
import shaderstat.stats.name.PathNames;

/**
 * Follows shader sources through the whole repository. SPIR-V is named after its source and has little else to be known
 * by, and a source that leaves the corpus would pass for a removal. Paths here start from the top of the repository.
 */
final class MovedSources {
    private final Map<String, String> productRenames = new HashMap<>();
    private final List<Unmeasured> unmeasured = new ArrayList<>();

    /** The files that a side's shaders are compiled from, and the SPIR-V among them by its source. */
    private record SideInputs(
            Map<String, InputFile> files, Map<String, List<String>> products, Map<String, Fingerprint> contentByName) {
        static SideInputs of(Corpus corpus, Path top, SortedSet<String> sources) {
            Map<String, InputFile> files = new HashMap<>();
            corpus.jobs().stream()
                    .flatMap(job -> job.stages().stream())
                    .flatMap(stage -> stage.files().stream().limit(1))
                    .distinct()
                    .forEach(file ->
                            file.path().ifPresent(path -> files.put(Places.nameOf(SideFiles.real(path), top), file)));
            List<String> compiled = files.keySet().stream()
                    .filter(path -> FileKind.of(path) == FileKind.SPIRV)
                    .sorted()
                    .toList();
            Map<String, Fingerprint> contents = new HashMap<>();
            files.values().forEach(file -> contents.put(file.name(), file.content()));
            return new SideInputs(files, Products.bySource(sources, compiled), contents);
        }

        List<InputFile> productsOf(String source) {
            return products.getOrDefault(source, List.of()).stream()
                    .map(files::get)
                    .toList();
        }
    }

    private MovedSources() {}

    static MovedSources none() {
        return new MovedSources();
    }

    /** @param topAfter the work tree, unless {@code after} is a commit */
    static MovedSources find(
            Corpus before, Path topBefore, Corpus after, Path topAfter, Supplier<Map<String, String>> askGit)
            throws IOException {
        MovedSources moved = new MovedSources();
        SortedSet<String> sourcesBefore = sourcesInCopy(topBefore);
        SortedSet<String> gone = absentFrom(topAfter, sourcesBefore);
        if (gone.isEmpty()) {
            return moved;
        }
        SortedSet<String> sourcesAfter =
                after.snapshot().isPresent() ? sourcesInCopy(topAfter) : sourcesInWorkTree(topAfter);
        SideFiles texts = new SideFiles(List.of(topBefore), List.of(topAfter), askGit);
        SideInputs was = SideInputs.of(before, topBefore, sourcesBefore);
        SideInputs is = SideInputs.of(after, topAfter, sourcesAfter);
        List<Path> roots = after.paths().stream().map(SideFiles::real).toList();
        List<FileMove> moves = FileMoves.find(gone, absentFrom(topBefore, sourcesAfter), texts);
        Set<String> stillMeasured = moves.stream()
                .filter(move -> is.files.containsKey(move.to()) || is.products.containsKey(move.to()))
                .map(FileMove::from)
                .collect(Collectors.toSet());
        for (FileMove move : moves) {
            if (!gone.remove(move.from())) {
                continue;
            }
            boolean edited = !CodeText.sameCode(texts.before(move.from()), texts.after(move.to()));
            boolean outside = roots.stream().noneMatch(Places.of(topAfter, move.to())::startsWith);
            moved.followProducts(move, was, is, edited, outside);
            InputFile own = was.files.get(move.from());
            if (own != null && edited && outside && !stillMeasured.contains(move.from())) {
                moved.add(own, "edited, and moved out of the corpus to " + move.to());
            }
        }
        return moved;
    }

    /** @param outside whether the source now lies outside the corpus, where nothing else looks at it */
    private void followProducts(FileMove move, SideInputs was, SideInputs is, boolean edited, boolean outside) {
        List<InputFile> old = was.productsOf(move.from());
        List<InputFile> now = is.productsOf(move.to());
        for (InputFile product : old) {
            InputFile successor = now.stream()
                    .filter(other -> (old.size() == 1 && now.size() == 1)
                            || ending(other, move.to()).equals(ending(product, move.from())))
                    .findFirst()
                    .orElse(null);
            boolean renamed = successor != null && !successor.name().equals(product.name());
            if (successor != null && renamed) {
                productRenames.put(product.name(), successor.name());
            }
            boolean left =
                    (successor == null || renamed) && product.content().equals(is.contentByName.get(product.name()));
            if (edited && left) {
                add(
                        product,
                        "left over from " + move.from() + ", which was edited and is now " + move.to() + "; delete it");
                return;
            }
        }
        boolean stale = !now.isEmpty()
                && now.stream().allMatch(file -> old.stream()
                        .anyMatch(other -> other.content().equals(file.content())));
        if (edited && outside && stale) {
            add(now.get(0), "the same on both sides, though " + move.to() + " was moved and edited");
        }
    }

    /** What a product's name adds to its source's, as {@code _ps.spv} to {@code blur}. */
    private static String ending(InputFile product, String source) {
        return PathNames.fileNameOf(product.name())
                .substring(PathNames.stemOf(source).length());
    }

    private void add(InputFile file, String reason) {
        unmeasured.add(new Unmeasured(file.name(), reason, true));
    }

    private static SortedSet<String> sourcesInCopy(Path top) throws IOException {
        try (Stream<Path> files = Files.walk(top)) {
            return sources(files.map(file -> Places.nameOf(file, top)), top);
        }
    }

    private static SortedSet<String> sourcesInWorkTree(Path top) {
        String names = Git.ask(top, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
        return sources(Stream.of(names.split("\0", -1)), top);
    }

    private static SortedSet<String> sources(Stream<String> paths, Path top) {
        return new TreeSet<>(paths.filter(path -> FileKind.of(path).isShaderLanguage()
                        && Files.isRegularFile(Places.of(top, path), LinkOption.NOFOLLOW_LINKS))
                .toList());
    }

    private static SortedSet<String> absentFrom(Path top, SortedSet<String> paths) {
        SortedSet<String> absent = new TreeSet<>(paths);
        absent.removeIf(path -> Files.exists(Places.of(top, path)));
        return absent;
    }

    /** The later name of each compiled file by the earlier, as the corpus names them. */
    Map<String, String> productRenames() {
        return productRenames;
    }

    List<Unmeasured> unmeasured() {
        return unmeasured;
    }
}
