package shaderstat.harness.cache;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;

/**
 * An append-only file of checksummed blocks, each filed under a key.
 *
 * <p>It takes no locks. A block goes out in one appending write and is believed only if its checksums hold, so a kill,
 * a full disk or a race between processes can lose blocks but never yields a wrong one. For the same reason no method
 * throws: a cache that cannot be used is an empty one.
 */
public final class CacheFile {
    private static final long DEFAULT_LIMIT = 512L << 20;

    /** The key, the body's length, the body's checksum, and the checksum of those three. */
    private static final int HEADER_BYTES = 28;

    private final @Nullable Path path;
    private final long limit;
    private final Consumer<String> warn;
    private boolean warned;

    private record Header(Fingerprint key, int length, int checksum) {}

    CacheFile(@Nullable Path path, long limit, Consumer<String> warn) {
        this.path = path;
        this.limit = limit;
        this.warn = warn;
    }

    public static CacheFile beside(Path database, Consumer<String> warn) {
        return new CacheFile(Path.of(database + ".cache"), DEFAULT_LIMIT, warn);
    }

    /** Holds nothing and keeps nothing. */
    public static CacheFile none() {
        return new CacheFile(null, 0, warning -> {});
    }

    boolean isEnabled() {
        return path != null;
    }

    /** Passes on the whole blocks filed under the key, oldest first. */
    public void read(Fingerprint key, Consumer<byte[]> blocks) {
        if (path == null) {
            return;
        }
        try (FileChannel file = FileChannel.open(path, READ)) {
            long size = file.size();
            for (long at = 0; at < size; ) {
                Header header = header(file, at, size);
                byte[] body =
                        header != null && header.key.equals(key) ? bytes(file, at + HEADER_BYTES, header.length) : null;
                if (header == null || (body != null && checksum(body, body.length) != header.checksum)) {
                    // Nothing after a damaged block can be found, so what is appended later would be lost too.
                    truncate(path, at);
                    return;
                }
                if (body != null) {
                    blocks.accept(body);
                }
                at += HEADER_BYTES + header.length;
            }
        } catch (NoSuchFileException e) {
            // Nothing has been cached yet.
        } catch (IOException e) {
            noteTrouble(e);
        }
    }

    public synchronized void append(Fingerprint key, byte[] body) {
        if (path == null) {
            return;
        }
        ByteBuffer block = ByteBuffer.allocate(HEADER_BYTES + body.length);
        block.putLong(key.high()).putLong(key.low()).putInt(body.length).putInt(checksum(body, body.length));
        block.putInt(checksum(block.array(), block.position())).put(body).flip();
        try {
            long size;
            // Opened each time, since the file may have been deleted or replaced.
            try (FileChannel file = FileChannel.open(path, CREATE, WRITE, APPEND)) {
                file.write(block);
                size = file.size();
            }
            if (size > limit) {
                dropOlderHalf(path);
            }
        } catch (IOException e) {
            noteTrouble(e);
        }
    }

    private void dropOlderHalf(Path cache) throws IOException {
        Path kept = Path.of(cache + ".new");
        try (FileChannel from = FileChannel.open(cache, READ);
                FileChannel to = FileChannel.open(kept, CREATE, WRITE).truncate(0)) {
            long size = from.size();
            long at = 0;
            while (size - at > limit / 2) {
                Header header = header(from, at, size);
                at = header == null ? size : at + HEADER_BYTES + header.length;
            }
            from.transferTo(at, size - at, to);
        }
        Files.move(kept, cache, StandardCopyOption.ATOMIC_MOVE);
    }

    private static @Nullable Header header(FileChannel file, long at, long size) throws IOException {
        ByteBuffer fields = ByteBuffer.wrap(bytes(file, at, HEADER_BYTES));
        Header header =
                new Header(new Fingerprint(fields.getLong(), fields.getLong()), fields.getInt(), fields.getInt());
        boolean whole = checksum(fields.array(), fields.position()) == fields.getInt()
                && header.length >= 0
                && header.length <= size - at - HEADER_BYTES;
        return whole ? header : null;
    }

    /** What lies past the end reads as zeros, which no checksum accepts. */
    private static byte[] bytes(FileChannel file, long at, int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(length);
        file.read(buffer, at);
        return buffer.array();
    }

    private static void truncate(Path cache, long size) throws IOException {
        try (FileChannel file = FileChannel.open(cache, WRITE)) {
            file.truncate(size);
        }
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    private synchronized void noteTrouble(IOException e) {
        if (!warned) {
            warn.accept("carrying on without the cache " + path + ": " + e.getMessage());
        }
        warned = true;
    }
}
