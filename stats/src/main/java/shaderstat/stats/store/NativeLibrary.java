package shaderstat.stats.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;
import shaderstat.stats.UserCache;

/**
 * Keeps SQLite's native library in the user's cache folder. Left alone, the driver starts a process to identify the
 * system and unpacks a new copy at every start, and a killed process leaves its copy behind.
 */
final class NativeLibrary {
    private static final String FOLDER_PROPERTY = "org.sqlite.lib.path";

    private NativeLibrary() {}

    static synchronized void prepare() {
        if (System.getProperty(FOLDER_PROPERTY) != null) {
            return;
        }
        try {
            Path folder = UserCache.folder()
                    .resolve("sqlite-" + SQLiteJDBCLoader.getVersion() + "-" + System.getProperty("os.arch"));
            // Never a shared temporary folder, nor the working folder: another user could plant a library there.
            if (folder.isAbsolute()) {
                Path library = folder.resolve(LibraryLoaderUtil.getNativeLibName());
                if (!Files.exists(library)) {
                    unpack(folder, library);
                }
                System.setProperty(FOLDER_PROPERTY, folder.toString());
            }
        } catch (IOException | InvalidPathException ignored) {
            // With no usable cache folder the driver unpacks its own copy, which is only slower.
        }
    }

    /** The library appears whole or not at all, whoever else is unpacking it and whenever we are killed. */
    private static void unpack(Path folder, Path library) throws IOException {
        Path partial = Files.createTempFile(Files.createDirectories(folder), "unpacking", null);
        String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + library.getFileName();
        try (InputStream in = SQLiteJDBCLoader.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw new IOException("the driver has no " + resource);
            }
            try (FileChannel out = FileChannel.open(partial, StandardOpenOption.WRITE)) {
                in.transferTo(Channels.newOutputStream(out));
                out.force(true);
            }
            Files.move(partial, library, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
