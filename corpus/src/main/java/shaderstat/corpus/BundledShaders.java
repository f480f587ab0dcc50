package shaderstat.corpus;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The corpus that ships inside this module's jar. */
public final class BundledShaders {
    private BundledShaders() {}

    /** Writes the sources and their manifests into a folder, replacing files of the same names, and returns it. */
    public static Path copyTo(Path folder) {
        URI root = URI.create(Objects.requireNonNull(BundledShaders.class.getResource("bundled"))
                .toString());
        try (FileSystem jar = root.getScheme().equals("jar") ? FileSystems.newFileSystem(root, Map.of()) : null) {
            Path from = jar == null ? Path.of(root) : jar.provider().getPath(root);
            try (Stream<Path> files = Files.walk(from)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    Path copy = folder.resolve(from.relativize(file).toString());
                    Files.createDirectories(copy.resolveSibling(""));
                    Files.write(copy, Files.readAllBytes(file));
                }
            }
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
