package shaderstat.corpus.tree;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A zip archive, read in place. An entry's name never becomes a path on disk. */
public final class ZipTree implements FileTree {
    /** Deflate reaches about 1,000 on filler; a Fossilize archive, deflated already or not, stays far below this. */
    private static final int MAX_RATIO = 100;

    private static final long ANY_RATIO_UP_TO = 64 << 20;

    private final ZipFile zip;
    private final String location;
    private final Map<String, ZipEntry> entries = new TreeMap<>();
    private final Scratch scratch = new Scratch();

    /** Opens the zip archive {@code name} of another tree. What is left out goes into {@code warnings}. */
    public ZipTree(FileTree parent, String name, List<String> warnings) throws IOException {
        location = parent.locate(name);
        zip = new ZipFile(parent.onDisk(name).toFile());
        try {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String inside = FileTree.resolve("", entry.getName());
                if (inside == null) {
                    warnings.add(locate(entry.getName()) + ": skipped: the name leads out of the archive");
                } else if (!entry.isDirectory() && entries.put(inside, entry) != null) {
                    throw new ZipException("two entries are named " + inside);
                }
            }
        } catch (ZipException | IllegalArgumentException e) {
            zip.close();
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public List<String> names() {
        List<String> names = new ArrayList<>();
        for (String name : entries.keySet()) {
            if (!name.startsWith(".") && !name.contains("/.")) {
                names.add(name);
            }
        }
        return names;
    }

    @Override
    public boolean has(String name) {
        return entries.containsKey(name);
    }

    @Override
    public boolean confines(String name, String from) {
        return true;
    }

    @Override
    public byte[] read(String name, int limit) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        inflate(entry(name), limit, content);
        return content.toByteArray();
    }

    @Override
    public Path onDisk(String name) throws IOException {
        ZipEntry entry = entry(name);
        Path copy = scratch.newPath();
        try (OutputStream out = Files.newOutputStream(copy)) {
            inflate(entry, Math.max(ANY_RATIO_UP_TO, MAX_RATIO * entry.getCompressedSize()), out);
        }
        return copy;
    }

    private ZipEntry entry(String name) throws IOException {
        ZipEntry entry = entries.get(name);
        if (entry == null) {
            throw new ZipException("no such entry");
        }
        return entry;
    }

    /** {@link ZipFile} checks neither an entry's declared size nor its CRC. */
    private void inflate(ZipEntry entry, long limit, OutputStream out) throws IOException {
        if (entry.getSize() > limit) {
            throw new TooLargeException(entry.getSize(), limit);
        }
        CRC32 crc = new CRC32();
        long left = entry.getSize();
        try (InputStream in = new CheckedInputStream(zip.getInputStream(entry), crc)) {
            byte[] chunk = new byte[8192];
            for (int count = in.read(chunk); count >= 0 && left >= 0; count = in.read(chunk)) {
                out.write(chunk, 0, count);
                left -= count;
            }
        }
        if (left != 0 || crc.getValue() != entry.getCrc()) {
            throw new ZipException("the zip entry is damaged: its size or CRC does not match");
        }
    }

    @Override
    public String locate(String name) {
        return location + "!/" + name;
    }

    @Override
    public void close() throws IOException {
        try (scratch) {
            zip.close();
        }
    }
}
