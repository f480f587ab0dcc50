package shaderstat.corpus.job;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Rereading;
import shaderstat.corpus.tree.FileTree;
import shaderstat.corpus.tree.FolderTree;
import shaderstat.ir.spirv.SpirvModule;

/**
 * A file from which a stage is made, as it was scanned.
 *
 * @param name from the root of the corpus, as errors and line information give it; it starts with {@code ../} for an
 *     include elsewhere in the repository
 */
public record InputFile(FileTree tree, String name, Role role, Fingerprint content) {
    public enum Role {
        SOURCE,
        INCLUDE,
        MANIFEST
    }

    /** Throws {@link java.io.UncheckedIOException} if the file has changed or gone since the scan. */
    public byte[] bytes() {
        return Rereading.read(tree, name, SpirvModule.MAX_BYTES, content);
    }

    /** Without a byte order mark. */
    public String text() {
        String text = new String(bytes(), StandardCharsets.UTF_8);
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** Empty for a file in a zip archive. */
    public Optional<Path> path() {
        return tree instanceof FolderTree folder ? Optional.of(folder.onDisk(name)) : Optional.empty();
    }
}
