package shaderstat.corpus.compiler;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.ir.spirv.SpirvModule;

/**
 * What the project's own compilers made, a file for each module. They take far longer than measuring does, and another
 * GPU, another revision or blaming a line needs the same modules again. A cache that cannot be used is an empty one.
 */
public final class OutputCache {
    private static final long MAX_BYTES = 512L << 20;

    private final Path folder;
    private final AtomicBoolean trimmed = new AtomicBoolean();

    public OutputCache(Path folder) {
        this.folder = folder;
    }

    /** gzip's checksum finds a damaged file. */
    Optional<SpirvModule> get(Fingerprint key) {
        try (InputStream file = Files.newInputStream(folder.resolve(key.toString()));
                InputStream in = new GZIPInputStream(file)) {
            byte[] bytes = in.readNBytes(SpirvModule.MAX_BYTES);
            return in.read() < 0 ? Optional.of(SpirvModule.of(bytes)) : Optional.empty();
        } catch (IOException absentOrDamaged) {
            return Optional.empty();
        }
    }

    void put(Fingerprint key, SpirvModule module) {
        try {
            if (!trimmed.getAndSet(true)) {
                dropOldest();
            }
            Path partial = Files.createDirectories(folder).resolve(key + "." + UUID.randomUUID());
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(partial))) {
                out.write(SpirvModule.toBytes(module.words()));
            }
            Files.move(partial, folder.resolve(key.toString()), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException unusable) {
            // It is compiled again next time.
        }
    }

    private void dropOldest() throws IOException {
        File[] files =
                folder.toFile().listFiles((parent, name) -> name.matches("\\p{XDigit}{32}(?:\\.[\\p{XDigit}-]+)?"));
        if (files == null) {
            return;
        }
        List<Map.Entry<File, Long>> newestFirst = Arrays.stream(files)
                .map(file -> Map.entry(file, -file.lastModified()))
                .sorted(Map.Entry.comparingByValue())
                .toList();
        long kept = 0;
        for (Map.Entry<File, Long> entry : newestFirst) {
            File file = entry.getKey();
            kept += file.length();
            if (kept > MAX_BYTES) {
                Files.deleteIfExists(file.toPath());
            }
        }
    }
}
