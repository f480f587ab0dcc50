package shaderstat.harness.series;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.source.FileKind;

/**
 * Puts what a build made into the copy of its commit. The kept checkout moves on to the next commit, while this one's
 * shaders are still to be compared with that.
 *
 * @param corpus the folders and files of the corpus, from the top
 * @param here the working folder, from the top
 */
record BuiltShaders(Path checkout, List<Path> corpus, List<String> outputs, Path here) implements Consumer<Path> {
    private static final Set<String> PARTS = Set.of("h", "hpp", "inc", "inl", "toml");

    /** Null if the build made nothing that a shader could be or include. */
    static @Nullable BuiltShaders find(KeptCheckout checkout, List<Path> corpus, Path here) throws IOException {
        List<String> outputs = checkout.outputs().stream()
                .filter(name -> holds(corpus, Path.of(name))
                        || FileKind.of(name).isShaderLanguage()
                        || PARTS.contains(FileKind.extension(name)))
                .toList();
        return outputs.isEmpty() ? null : new BuiltShaders(checkout.top(), corpus, outputs, here);
    }

    private static boolean holds(List<Path> corpus, Path file) {
        return corpus.stream().anyMatch(root -> root.toString().isEmpty() || file.startsWith(root));
    }

    @Override
    public void accept(Path copyOfHere) {
        Path copy =
                copyOfHere.resolve(checkout.resolve(here).relativize(checkout)).normalize();
        try {
            removeUsersOwn(copy);
            for (String output : outputs) {
                Files.createDirectories(copy.resolve(output).resolveSibling(""));
                Files.copy(checkout.resolve(output), copy.resolve(output), StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The copy starts with the files that git ignores in the user's work tree, which are of another commit's build. */
    private void removeUsersOwn(Path copy) throws IOException {
        for (Path root : corpus) {
            try (Stream<Path> files =
                    Files.exists(copy.resolve(root)) ? Files.walk(copy.resolve(root)) : Stream.empty()) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    if (!Files.exists(checkout.resolve(copy.relativize(file)))) {
                        Files.delete(file);
                    }
                }
            }
        }
    }
}
