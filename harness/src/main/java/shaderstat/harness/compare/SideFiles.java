package shaderstat.harness.compare;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.commit.Places;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.stats.edit.FileVersions;

/** The files of the two sides, where they lie on disk. Each is read at most once. */
final class SideFiles implements FileVersions {
    private final List<Path> rootsBefore;
    private final List<Path> rootsAfter;
    private final Supplier<Map<String, String>> askGit;
    private final Map<Path, String> texts = new HashMap<>();
    private @Nullable Map<String, String> renames;

    SideFiles(List<Path> pathsBefore, List<Path> pathsAfter, Supplier<Map<String, String>> askGit) {
        this.rootsBefore = pathsBefore.stream().map(SideFiles::rootOf).toList();
        this.rootsAfter = pathsAfter.stream().map(SideFiles::rootOf).toList();
        this.askGit = askGit;
    }

    /** The folder from which the files of a corpus's path are named. */
    static Path rootOf(Path path) {
        return real(Files.isDirectory(path) ? path : path.toAbsolutePath().resolveSibling("."));
    }

    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path.toAbsolutePath().normalize();
        }
    }

    @Override
    public String before(String file) {
        return text(find(rootsBefore, file));
    }

    @Override
    public String after(String file) {
        return text(find(rootsAfter, file));
    }

    @Override
    public Map<String, String> renames() {
        if (renames == null) {
            renames = askGit.get();
        }
        return renames;
    }

    /** Where the side before has, or would have, a file that lies below the root after of this index. */
    Path pathBefore(int root, String file) {
        return rootsBefore.size() == rootsAfter.size()
                ? Places.of(rootsBefore.get(root), file)
                : find(rootsBefore, file);
    }

    private static Path find(List<Path> roots, String file) {
        return roots.stream()
                .map(root -> Places.of(root, file))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElse(Places.of(roots.get(0), file));
    }

    /** Empty if there is no such file, or if it is too large to be a shader. */
    String text(Path file) {
        return texts.computeIfAbsent(file, unused -> {
            try {
                return Files.isRegularFile(file) && Files.size(file) <= SpirvModule.MAX_BYTES
                        ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                        : "";
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
