package shaderstat.corpus.tree;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A private temporary folder, made on first use and removed on closing or when the process is told to stop. */
public final class Scratch implements Closeable {
    private @Nullable Path folder;
    private int used;

    /** A path at which nothing exists yet. */
    public synchronized Path newPath() throws IOException {
        if (folder == null) {
            folder = Files.createTempDirectory("shaderstat-");
            Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        }
        return folder.resolve(Integer.toString(used++));
    }

    @Override
    public synchronized void close() {
        if (folder == null) {
            return;
        }
        try {
            deleteAll(folder);
        } catch (IOException e) {
            // The results are whole, and the system clears its temporary folder in time.
        }
        folder = null;
    }

    /** A folder and all that it holds. Links are not followed. */
    public static void deleteAll(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
