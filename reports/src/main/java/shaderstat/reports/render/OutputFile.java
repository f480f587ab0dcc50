package shaderstat.reports.render;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import shaderstat.stats.InputException;

/** Writes a file of UTF-8 text so that a reader sees the old content or the new, and never a part. */
public final class OutputFile {
    private static final byte[] DATABASE_START = "SQLite format 3\0".getBytes(StandardCharsets.US_ASCII);

    private OutputFile() {}

    @FunctionalInterface
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    /** Makes the file's folder if need be. A link is followed, and a device or pipe is simply written to. */
    public static void write(Path file, Content content) {
        if (Files.isDirectory(file)) {
            throw new InputException("cannot write " + file + ": it is a folder");
        }
        try {
            if (!Files.exists(file)) {
                Path folder = file.toAbsolutePath().getParent();
                if (folder != null && !Files.isDirectory(folder)) {
                    Files.createDirectories(folder);
                }
                replace(file, content);
            } else if (Files.isRegularFile(file) && !isOpenStream(file)) {
                refuseDatabase(file);
                replace(file.toRealPath(), content);
            } else {
                writeTo(file, StandardOpenOption.APPEND, content);
            }
        } catch (FileAlreadyExistsException e) {
            throw new InputException("cannot write " + file + ": " + e.getFile() + " is not a folder", e);
        } catch (IOException e) {
            String cause = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new InputException("cannot write " + file + ": " + cause, e);
        }
    }

    /** Such a name leads to whatever the shell redirected to, which may be a log with earlier lines in it. */
    private static boolean isOpenStream(Path file) {
        return file.startsWith("/dev/stdout") || file.startsWith("/dev/stderr") || file.startsWith("/dev/fd");
    }

    /** Typing -o for --db would otherwise cost the whole history. */
    private static void refuseDatabase(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            if (Arrays.equals(in.readNBytes(DATABASE_START.length), DATABASE_START)) {
                throw new InputException("cannot write " + file + ": it is a database; to read one, give --db");
            }
        }
    }

    private static void replace(Path file, Content content) throws IOException {
        // Not createTempFile, whose files only their owner may read.
        Path draft = file.resolveSibling(
                ".shaderstat-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            writeTo(draft, StandardOpenOption.CREATE_NEW, content);
            if (Files.exists(file) && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void writeTo(Path file, StandardOpenOption mode, Content content) throws IOException {
        try (Writer out = Files.newBufferedWriter(file, mode, StandardOpenOption.WRITE)) {
            content.writeTo(out);
        }
    }
}
