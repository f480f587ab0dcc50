package shaderstat.corpus.tree;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** Files by name. A name is a path below the root, with {@code /} between its parts on every host. Thread-safe. */
public sealed interface FileTree extends Closeable permits FolderTree, ZipTree {
    /** The files to scan, sorted, without hidden ones. */
    List<String> names();

    /** Whether there is such a file, listed or not. */
    boolean has(String name);

    /** Whether a file is reached without a link that leads out of the tree, as seen from the file {@code from}. */
    boolean confines(String name, String from);

    /** Reads the whole content, or throws {@link TooLargeException} before more than {@code limit} bytes are in memory. */
    void read(String name, int limit, ReadBuffer into) throws IOException;

    default byte[] read(String name, int limit) throws IOException {
        ReadBuffer content = new ReadBuffer();
        read(name, limit, content);
        return content.bytes();
    }

    /** A file on disk with this content, for readers that seek. It lasts until the tree is closed. */
    Path onDisk(String name) throws IOException;

    /** The file as a message should name it. */
    String locate(String name);

    /** Why a file could not be read, without its path, which differs from host to host. */
    static String cause(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(failure instanceof FileSystemException e ? e.getReason() : failure.getMessage());
    }
}
