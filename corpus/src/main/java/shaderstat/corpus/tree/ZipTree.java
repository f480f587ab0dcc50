package shaderstat.corpus.tree;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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
import shaderstat.stats.name.PathNames;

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
                String inside = PathNames.resolve("", entry.getName());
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
    public void read(String name, int limit, ReadBuffer into) throws IOException {
        ZipEntry entry = entry(name);
        byte[] bytes = into.resize(entry.getSize(), limit);
        try (CheckedInputStream in = open(entry)) {
            check(entry, in, in.readNBytes(bytes, 0, into.length()));
        }
    }

    @Override
    public Path onDisk(String name) throws IOException {
        ZipEntry entry = entry(name);
        long limit = Math.max(ANY_RATIO_UP_TO, MAX_RATIO * entry.getCompressedSize());
        if (entry.getSize() > limit) {
            throw new TooLargeException(entry.getSize(), limit);
        }
        Path copy = scratch.newPath();
        try (CheckedInputStream in = open(entry);
                FileChannel out = FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            check(entry, in, out.transferFrom(Channels.newChannel(in), 0, entry.getSize()));
        }
        return copy;
    }

    private ZipEntry entry(String name) throws IOException {
        ZipEntry entry = entries.get(name);
        if (entry == null || entry.getSize() < 0) {
            throw new ZipException("the zip archive has no such entry of a known size");
        }
        return entry;
    }

    private CheckedInputStream open(ZipEntry entry) throws IOException {
        return new CheckedInputStream(zip.getInputStream(entry), new CRC32());
    }

    /** {@link ZipFile} checks neither an entry's declared size nor its CRC. */
    private static void check(ZipEntry entry, CheckedInputStream in, long count) throws IOException {
        if (count != entry.getSize() || in.read() >= 0 || in.getChecksum().getValue() != entry.getCrc()) {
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
